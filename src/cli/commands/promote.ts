export { promote as default } from "../../search/promote.js";
