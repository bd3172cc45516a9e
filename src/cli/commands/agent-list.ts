export { listAgents as default } from "../../commands/agent/list.js";
