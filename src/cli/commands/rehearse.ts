export { rehearse as default } from "../../commands/rehearse.js";
