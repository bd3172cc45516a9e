export { scorerTemplate as default } from "../../commands/scorer-template.js";
