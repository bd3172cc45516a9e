export { step as default } from "../../commands/setup/step.js";
