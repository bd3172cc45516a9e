export { step as default } from "../../setup/step.js";
