export { lintBrief as default } from "../../commands/brief/lint.js";
