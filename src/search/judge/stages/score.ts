import type { Measure } from "../../ports.js";
import { judgeAttempt } from "../decide.js";
import { trialOf } from "../pairs.js";
import { isThrifty, type Stage } from "./stage.js";

/** Scores the commit against its rival. */
export const score: Stage = (subject) => {
  const { history, evaluator, commit, rival, seconds, agentSeconds, canPay } = subject;
  const limits = [seconds];
  // Beside a slow run the observer's own time is nothing, and it spares the audit a run.
  const run = isThrifty(subject) ? evaluator.measureObserved : evaluator.measure;
  const measure: Measure = (scored, seed) => run(scored, seed, scored === commit ? limits.pop() : undefined);
  return judgeAttempt(history, trialOf(measure, canPay), commit, rival, agentSeconds);
};
