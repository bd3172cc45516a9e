export { begin as default } from "../../setup/begin.js";
