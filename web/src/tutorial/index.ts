import "../shell/App";

export { TutorialPage } from "./TutorialPage";
