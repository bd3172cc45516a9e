export { exportPlan as default } from "../../exchange/export.js";
