export { baseline as default } from "../../setup/baseline.js";
