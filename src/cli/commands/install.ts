export { install as default } from "../../setup/install.js";
