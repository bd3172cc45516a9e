export { importPlan as default } from "../../exchange/import.js";
