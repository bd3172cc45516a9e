export { status as default } from "../../commands/status.js";
