export { begin as default } from "../../commands/setup/begin.js";
