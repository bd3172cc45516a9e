export { importPlan as default } from "../../commands/import.js";
