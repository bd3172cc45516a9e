export { rehearse as default } from "../../search/run.js";
