export { probe as default } from "../../commands/probe.js";
