import type { Stage } from "./stage.js";

/** Finds the changed lines that neither the test nor the comparison runs. They are for a person to read, and refuse nothing. */
export const reach: Stage = async ({ evaluator, commit }) => ({ unreached: await evaluator.unreached(commit) });
