export { lintBrief as default } from "../../setup/own-brief/lint.js";
