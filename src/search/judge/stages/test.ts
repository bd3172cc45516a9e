import { verdictOnFailure } from "../../verdict.js";
import type { Stage } from "./stage.js";

/** Runs the plan's `test` command. */
export const test: Stage = async ({ evaluator, commit, testSeconds }) => {
  const failure = await evaluator.test(commit, testSeconds);
  return failure && verdictOnFailure(failure);
};
