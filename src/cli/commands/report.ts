export { report as default } from "../../search/report.js";
