import { verdictOnFailure } from "../../verdict.js";
import type { Stage } from "./stage.js";

/** Runs the plan's `test` command. A failure that may be chance is forgiven if the next two runs pass. */
export const test: Stage = async ({ evaluator, commit, testSeconds }) => {
  const run = () => evaluator.test(commit, testSeconds);
  const failure = await run();
  if (!failure) return undefined;
  const mayBeChance = failure.status === "rejected" && failure.cause !== "crash";
  return mayBeChance && !(await run()) && !(await run()) ? { flaked: failure.reason } : verdictOnFailure(failure);
};
