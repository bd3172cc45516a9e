export { status as default } from "../../search/status.js";
