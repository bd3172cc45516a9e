export { score as default } from "../../setup/score.js";
