export { list as default } from "../../commands/list.js";
