import { count } from "../core/wording.js";
import { showNumber } from "../formats/number.js";
import { gain } from "../plan/objective.js";
import type { Readings } from "../scoring/controls.js";
import { meanOf, spreadOf, studentT } from "../scoring/noise.js";
import type { Measured } from "../scoring/validate.js";
import { meetsBar } from "./bar.js";
import type { Attempt, Final } from "./entries.js";
import type { History, Node } from "./history.js";

// Whether a number is a gain. Nothing here touches a file, so the benchmark drives this very code.

export type Measure = (commit: string) => Promise<Measured>;

export type Judged = Pick<Attempt, "status" | "reason" | "score" | "readings" | "cause">;

/** One-sided. Fifty attempts get many chances, so each has to clear a high bar. */
const CONFIDENCE = 0.995;
const ATTEMPT_PAIRS = { least: 3, most: 6 };
const FINAL_PAIRS = { least: 5, most: 8 };

export const isNoisy = ({ start }: Pick<History, "start">): boolean => spreadOf(start.samples).sd > 0;

const averaged = (runs: readonly Readings[]): Readings =>
  Object.fromEntries(
    Object.keys(runs[0] ?? {}).map((address) => [address, meanOf(runs.map((run) => run[address] ?? Number.NaN))]),
  );

/** Student's test on the two sets of fresh runs. The baseline's repeats add to what is known of the noise. */
function isSignificant(difference: number, groups: readonly (readonly number[])[], pairs: number): boolean {
  const freedom = groups.reduce((sum, values) => sum + values.length - 1, 0);
  const variance = groups.reduce((sum, values) => sum + spreadOf(values).sd ** 2 * (values.length - 1), 0) / freedom;
  return difference > studentT(CONFIDENCE, freedom) * Math.sqrt((2 * variance) / pairs);
}

/** Forgives the scorer one crash, so that a dropped connection does not cost a result. A broken control is never forgiven. */
function retryOnce(measure: Measure): Measure {
  let forgiven = false;
  return async (commit) => {
    const result = await measure(commit);
    if (forgiven || !("status" in result) || result.status === "invalid") return result;
    forgiven = true;
    return measure(commit);
  };
}

/** Scores the two in turn, so that a drifting machine favours neither. The run that raised the hope is not used. */
async function confirmGain(
  history: History,
  measure: Measure,
  commit: string,
  rival: Node,
  margin: number,
  pairs: typeof FINAL_PAIRS,
): Promise<Judged> {
  const { objective, samples } = history.start;
  const [ours, theirs]: [Readings[], Readings[]] = [[], []];
  const scores = (runs: Readings[]) => runs.map((run) => run[objective.address] ?? Number.NaN);
  for (let n = 1; ; n++) {
    const mine = await measure(commit);
    if ("status" in mine) return { ...mine, reason: `On a fresh run: ${mine.reason}` };
    const other = await measure(rival.commit);
    ours.push(mine.readings);
    const found = { score: meanOf(scores(ours)), readings: averaged(ours) };
    if ("status" in other)
      return {
        ...found,
        status: "no-gain",
        reason: `Not confirmed, since what it was compared with did not score. ${other.reason}`,
      };
    theirs.push(other.readings);
    const difference = gain(objective.direction, found.score, meanOf(scores(theirs)));
    const figures = `${showNumber(found.score, 5)} against ${showNumber(meanOf(scores(theirs)), 5)} over ${count(n, "fresh pair")} of runs`;
    if (
      n >= pairs.least &&
      difference > margin &&
      isSignificant(difference, [samples, scores(ours), scores(theirs)], n)
    ) {
      return { ...found, status: "improved", reason: `Confirmed: ${figures}.` };
    }
    const isHopeless = n >= pairs.least ? difference <= margin : pairs === ATTEMPT_PAIRS && difference <= 0;
    if (isHopeless || n === pairs.most)
      return { ...found, status: "no-gain", reason: `A seeming gain was not confirmed: ${figures}.` };
  }
}

/** Judges an attempt from its first score, with fresh runs where the scorer is noisy. */
export async function judgeAttempt(
  history: History,
  measure: Measure,
  first: Measured,
  commit: string,
  parent: Node,
): Promise<Judged> {
  if ("status" in first) return first;
  const { objective } = history.start;
  const score = first.readings[objective.address] ?? Number.NaN;
  const ahead = gain(objective.direction, score, parent.score);
  const against = `its parent's ${showNumber(parent.score)}`;
  // The allowance keeps 0.4 - 0.3 from being more than 0.1.
  if (ahead <= history.terms.minGain + Math.abs(parent.score) * 1e-12) {
    const how = ahead > 0 ? "Within min_gain of" : ahead === 0 ? "The same as" : "Worse than";
    return { ...first, score, status: "no-gain", reason: `${how} ${against}.` };
  }
  if (!isNoisy(history)) return { ...first, score, status: "improved", reason: `Better than ${against}.` };
  return confirmGain(history, retryOnce(measure), commit, parent, history.terms.minGain, ATTEMPT_PAIRS);
}

/** The attempt that needs fresh runs against the base now: one that seems to reach the bar or, at the end, the best. */
export function awaitingFinal({ attempts, nodes, finals, best, terms }: History, ending: boolean): Node | undefined {
  const seemsToReach = (n: number) => meetsBar(attempts.find((attempt) => attempt.n === n)?.readings ?? {}, terms);
  // Once the bar is reached, only a search that goes past it has more to confirm, and only its best.
  const isReached = nodes.some(({ n }) => finals.get(n)?.reachesBar);
  return (
    nodes.find(({ n }) => !isReached && n > 0 && !finals.has(n) && seemsToReach(n)) ??
    (ending && best && !finals.has(best.n) ? best : undefined)
  );
}

/** Confirms a result against the base. Even an exact scorer runs once more: the attempt's own code may be random. */
export async function judgeFinal(history: History, strict: Measure, node: Node): Promise<Final> {
  const measure = retryOnce(strict);
  const again = isNoisy(history) ? undefined : await measure(node.commit);
  const isSame =
    again &&
    "readings" in again &&
    Math.abs((again.readings[history.start.objective.address] ?? Number.NaN) - node.score) <=
      Math.abs(node.score) * 1e-9;
  const { status, reason, score, readings }: Judged = isSame
    ? { ...again, score: node.score, status: "improved", reason: "Confirmed: a fresh run gave the same score." }
    : again && "status" in again
      ? { ...again, reason: `On a fresh run: ${again.reason}` }
      : await confirmGain(history, measure, node.commit, history.base, 0, FINAL_PAIRS);
  const confirmed = status === "improved";
  return {
    type: "final",
    n: node.n,
    confirmed,
    reachesBar: confirmed && meetsBar(readings ?? {}, history.terms),
    reason,
    score,
    readings,
  };
}
