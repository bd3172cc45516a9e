export { role as default } from "../../commands/role.js";
