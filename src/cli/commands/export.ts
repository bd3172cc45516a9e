export { exportPlan as default } from "../../commands/export.js";
