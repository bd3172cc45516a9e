export { promote as default } from "../../commands/promote/promote.js";
