import { FEWEST_FINAL_PAIRS, paceOf, USUAL_TIMES } from "../../scoring/stats/pace.js";
import { PAIRS_FOR } from "../../scoring/stats/sensitivity.js";
import { Tally } from "../judge/tally.js";
import type { History } from "../ledger/history.js";

/** The pairs that the held-out scorer takes, and those for relative controls, when the first ones agree. */
const FURTHER_PAIRS = 3;

/** The seconds to hold back for confirming the best attempt, and never more than half of the night. */
export function secondsToConfirm(history: History): number {
  const { start, terms, base, best, finals, isNoisy } = history;
  if (!isNoisy || !best || finals.has(best.n)) return 0;
  const { times = USUAL_TIMES } = terms;
  const tally = new Tally(history, base);
  const needed = PAIRS_FOR.result * (tally.noise.deviation / tally.lead(best.score, base.score)) ** 2;
  const further = [start.heldOutSamples, terms.conditions.find(({ control, paired }) => control && paired)];
  const pairs =
    Math.min(paceOf(times).finalPairs, FEWEST_FINAL_PAIRS + needed) + FURTHER_PAIRS * further.filter(Boolean).length;
  // One more pair allows for the attempt that starts just before this time is reached.
  return Math.min(times.night / 2, 2 * (pairs + 1) * times.run);
}
