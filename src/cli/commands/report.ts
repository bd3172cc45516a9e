export { report as default } from "../../commands/report.js";
