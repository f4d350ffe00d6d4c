import "../shell/App";

export { OrganizePage } from "./OrganizePage";
export { TournamentPage } from "./TournamentPage";
export { TournamentsPage } from "./TournamentsPage";
