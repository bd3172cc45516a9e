export { newBrief as default } from "../../commands/brief/new.js";
