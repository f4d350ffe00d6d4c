import "../shell/App";

export { FilePage } from "./FilePage";
export { ReviewPage } from "./ReviewPage";
