export { step as default } from "../../commands/step.js";
