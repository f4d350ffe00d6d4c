import "../shell/App";

export { RulesPage } from "./RulesPage";
