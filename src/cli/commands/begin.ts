export { begin as default } from "../../commands/begin.js";
