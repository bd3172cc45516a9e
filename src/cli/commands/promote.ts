export { promote as default } from "../../commands/promote.js";
