export { baseline as default } from "../../commands/baseline.js";
