import { meanOf } from "../../core/mean.js";
import type { BaselineRecord } from "../../plan/record.js";
import type { Settings } from "../../plan/settings.js";

// What a run of the scorer costs the night, and so how many are spent on a question.

/** The seconds of one run of the scorer, of the whole search, and of an attempt at most. */
export interface Times {
  run: number;
  night: number;
  attempt: number;
}

/** For terms that an earlier release wrote. */
export const USUAL_TIMES: Times = { run: 1, night: 28_800, attempt: 1200 };

export interface Pace {
  /** Each run takes the place of part of an idea, so most ideas get only one. */
  isSlow: boolean;
  /** The pairs of runs that are cheap beside the agent's call. */
  cheapPairs: number;
  /** The most pairs for one attempt, and for the result. */
  attemptPairs: number;
  finalPairs: number;
}

/** A scorer is slow if the night holds fewer runs than this: in eight hours, one that takes ten seconds. */
const FEW_RUNS = 2880;
/** A scripted worker takes no time, and its idea is still worth a few seconds. */
const LEAST_SECONDS = 10;
/** About what it takes to clean the workspace before a run. */
const RESET_SECONDS = 0.05;
export const [FEWEST_PAIRS, FEWEST_FINAL_PAIRS] = [4, 10];

const within = (least: number, value: number, most: number) => Math.max(least, Math.min(most, Math.floor(value)));

export const timesOf = (
  { budget_hours, attempt_minutes }: Pick<Settings, "budget_hours" | "attempt_minutes">,
  { seconds }: Pick<BaselineRecord, "seconds">,
): Times => ({ run: meanOf(seconds), night: budget_hours * 3600, attempt: attempt_minutes * 60 });

export function paceOf(times = USUAL_TIMES, agentSeconds = 0): Pace {
  const pairsIn = (seconds: number) => seconds / (2 * (times.run + RESET_SECONDS));
  const attemptPairs = within(FEWEST_PAIRS, pairsIn(Math.min(times.attempt / 2, times.night / 20)), 200);
  return {
    // Starting a process is no reason to be thrifty, however short the night.
    isSlow: times.run > Math.max(1, times.night / FEW_RUNS),
    cheapPairs: within(0, pairsIn(Math.max(LEAST_SECONDS, agentSeconds / 2)), Math.min(60, attemptPairs)),
    attemptPairs,
    finalPairs: within(FEWEST_FINAL_PAIRS, pairsIn(times.night / 4), 600),
  };
}
