import { score } from "../../commands/score/score.js";
import type { Action } from "../action.js";

export default (async (options) => {
  return options.here ? (await import("../../commands/score/here.js")).scoreHere(options) : score(options);
}) satisfies Action<{ here?: boolean }>;
