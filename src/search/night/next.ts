import { OutOfTime, SignedOut } from "../../agents/call.js";
import { count } from "../../core/wording.js";
import { ScorerDown } from "../judge/recover.js";
import { whichCapIsSpent } from "../ledger/cost.js";
import type { Stop } from "../ledger/entries.js";
import { type History, sinceLastGain, wasUnheard } from "../ledger/history.js";

const MOST_FAILURES = 5;
const MOST_UNHEARD = 3;

export type Ending = [stop: Stop, reason: string];

/** Why the ledger allows no further attempt, if it does not. Time is the budget's to judge. */
export function endingOf(history: History, mostAttempts: number): Ending | undefined {
  const { best, finals, failures, attempts, terms, stalledAt } = history;
  if (!terms.pastBar && best && finals.get(best.n)?.reachesBar)
    return ["bar-reached", `Attempt ${best.n} reached the bar.`];
  if (failures >= MOST_FAILURES)
    return ["failing", `${MOST_FAILURES} attempts in a row failed. The last: ${attempts.at(-1)?.reason}`];
  // A search that the owner started again after a stall gets as many attempts again.
  if (terms.stall && Math.min(sinceLastGain(history), attempts.length - stalledAt) >= terms.stall)
    return ["stalled", `${count(terms.stall, "attempt")} in a row gained nothing.`];
  if (attempts.length >= mostAttempts) return ["attempts", "The attempts that were asked for are made."];
  const hearings = attempts.filter(({ votes }) => votes).slice(-MOST_UNHEARD);
  if (hearings.length === MOST_UNHEARD && hearings.every(wasUnheard))
    return [
      "skeptics-down",
      `No skeptic gave a vote on ${MOST_UNHEARD} gains in a row. ${hearings.at(-1)?.votes?.[0]?.counterexample}`,
    ];
  const spent = whichCapIsSpent(history);
  return spent ? ["budget", spent] : undefined;
}

/** The end that an error stands for, if it is one that a night can bring. */
export function endingFrom(thrown: unknown): Ending | undefined {
  if (thrown instanceof ScorerDown) return ["scorer-down", thrown.message];
  if (thrown instanceof SignedOut) return ["signed-out", thrown.message];
  return thrown instanceof OutOfTime
    ? ["budget", `The budget ran out while the provider was waited for. The agent ${thrown.message}`]
    : undefined;
}
