export { report as default } from "../../commands/report/report.js";
