export { checkSpec as default } from "../../commands/spec/check.js";
