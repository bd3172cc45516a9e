import type { Measure } from "../../ports.js";
import { judgeAttempt } from "../decide.js";
import { trialOf } from "../pairs.js";
import type { Stage } from "./stage.js";

/** Scores the commit against fresh runs of its rival. */
export const score: Stage = ({ history, evaluator, commit, rival, seconds, canPay }) => {
  const limits = [seconds];
  const measure: Measure = (scored, seed) =>
    evaluator.measure(scored, seed, scored === commit ? limits.pop() : undefined);
  return judgeAttempt(history, trialOf(measure, canPay), commit, rival);
};
