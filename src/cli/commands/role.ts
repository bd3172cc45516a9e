export { role as default } from "../../commands/setup/role.js";
