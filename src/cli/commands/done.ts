export { done as default } from "../../setup/done.js";
