export { checkSpec as default } from "../../spec/check.js";
