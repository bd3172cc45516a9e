export { install as default } from "../../commands/install.js";
