import type { Measure } from "../../ports.js";
import { judgeAttempt } from "../decide.js";
import { trialOf } from "../pairs.js";
import type { Stage } from "./stage.js";

const LARGE_GAIN = 0.1;

/** Scores the commit against fresh runs of its rival. */
export const score: Stage = ({ history, evaluator, commit, rival, seconds, isBrief, canPay }) => {
  const limits = [seconds];
  const measure: Measure = (scored, seed) =>
    evaluator.measure(scored, seed, scored === commit ? limits.pop() : undefined);
  const toTheBar = Math.abs(history.start.objective.bar - rival.score);
  const leastSought = isBrief ? Math.min(toTheBar, LARGE_GAIN * Math.abs(rival.score)) : undefined;
  return judgeAttempt(history, trialOf(measure, canPay), commit, rival, leastSought);
};
