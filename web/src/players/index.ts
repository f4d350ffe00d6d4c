import "../shell/App";

export { LeadersPage } from "./LeadersPage";
export { ProfilePage } from "./ProfilePage";
