export { newBrief as default } from "../../setup/own-brief/new.js";
