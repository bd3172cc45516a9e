export { listAgents as default } from "../../screen/commands.js";
