export { role as default } from "../../setup/role.js";
