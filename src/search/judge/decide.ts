import { showNumber } from "../../formats/number.js";
import { gain } from "../../plan/objective.js";
import { FUTILITY } from "../../scoring/stats/sensitivity.js";
import { meetsBar } from "../ledger/bar.js";
import type { Final } from "../ledger/entries.js";
import type { History, Node } from "../ledger/history.js";
import {
  compareInPairs,
  type Judged,
  type Measure,
  newSeed,
  retryOnce,
  scorePair,
  type Trial,
  unrivalled,
} from "./compare.js";

/** An attempt only has to be worth building on. What is reported faces the final test. */
const FOR_AN_ATTEMPT = { evidence: 10, futility: FUTILITY, mostPairs: 60 };
/** With an exact scorer, the parent is scored again this often, to see that it still is. */
const RECHECK_EVERY = 8;

/** The allowance is for another CPU's rounding. */
const isSame = (a: number | undefined, b: number) => a !== undefined && Math.abs(a - b) <= Math.abs(b) * 1e-9;

/** One run decides, once the parent has been seen to score as it did. Undefined when it has not. */
async function judgeExactly(history: History, trial: Trial, commit: string, parent: Node): Promise<Judged | undefined> {
  const { address, direction } = history.start.objective;
  const seed = newSeed(trial);
  const first = await trial.measure(commit, seed);
  if ("status" in first) return { ...first, seed };
  const score = first.readings[address] ?? Number.NaN;
  const ahead = gain(direction, score, parent.score);
  // The allowance keeps 0.4 - 0.3 from being more than 0.1.
  const isGain = ahead > history.terms.minGain + Math.abs(parent.score) * 1e-12;
  const how = isGain ? "Better than" : ahead > 0 ? "Within min_gain of" : ahead === 0 ? "The same as" : "Worse than";
  const judged: Judged = {
    ...first,
    score,
    seed,
    status: isGain ? "improved" : "no-gain",
    reason: `${how} its parent's ${showNumber(parent.score)}.`,
  };
  const wasChecked = history.attempts.slice(-RECHECK_EVERY).some(({ pairs }) => pairs);
  if (!isGain && (ahead === 0 || wasChecked)) return judged;

  const again = await retryOnce(trial.measure)(parent.commit, seed);
  if ("status" in again) return isGain ? unrivalled(again, parent) : judged;
  return isSame(again.readings[address], parent.score)
    ? { ...judged, pairs: [[seed, score, parent.score]] }
    : undefined;
}

/** Judges a commit against fresh runs of its parent. */
export async function judgeAttempt(history: History, trial: Trial, commit: string, parent: Node): Promise<Judged> {
  const exact = history.isNoisy ? undefined : await judgeExactly(history, trial, commit, parent);
  if (exact) return exact;
  // A crash is forgiven only in code that has been seen to run.
  const forgiving = retryOnce(trial.measure);
  let isFirst = history.isNoisy;
  const measure: Measure = (scored, seed) => {
    const isStrict = isFirst && scored === commit;
    if (isStrict) isFirst = false;
    return (isStrict ? trial.measure : forgiving)(scored, seed);
  };
  const standard = { ...FOR_AN_ATTEMPT, margin: history.terms.minGain };
  const {
    interval: _,
    unpaid,
    ...judged
  } = await compareInPairs(history, { ...trial, measure }, commit, parent, standard);
  return { ...judged, ...(unpaid && { unsettled: true }), ...(!history.isNoisy && { noisy: true }) };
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

async function confirmExactly({ start, base }: History, trial: Trial, node: Node): Promise<Judged | undefined> {
  const { address } = start.objective;
  const { seed, mine, theirs } = await scorePair(trial, node.commit, base.commit);
  if ("status" in mine) return { ...mine, reason: `On a fresh run: ${mine.reason}` };
  if (!theirs || "status" in theirs) return unrivalled(theirs, base);
  if (!isSame(mine.readings[address], node.score) || !isSame(theirs.readings[address], base.score)) return undefined;
  const reason = "Confirmed: fresh runs of it and of the base gave the same scores.";
  return { ...mine, score: node.score, pairs: [[seed, node.score, base.score]], status: "improved", reason };
}

/** Confirms a result against fresh runs of the base. Over a whole search, a gain that is none passes at most once in 200. */
export async function judgeFinal(history: History, strict: Trial, node: Node): Promise<Final> {
  const trial = { ...strict, measure: retryOnce(strict.measure) };
  const exact = history.isNoisy ? undefined : await confirmExactly(history, trial, node);
  // Each try that failed makes the next one harder: the chances 1/400, 1/1200, 1/2400 and so on add up to 1/200.
  const tries = 1 + [...history.finals.values()].filter(({ confirmed }) => !confirmed).length;
  const standard = { evidence: 200 * tries * (tries + 1), futility: 7, mostPairs: 150, margin: 0, claimed: node.score };
  const {
    status,
    cause: _,
    seed: __,
    ...judged
  } = exact ?? (await compareInPairs(history, trial, node.commit, history.base, standard));
  const confirmed = status === "improved";
  const reachesBar = confirmed && meetsBar(judged.readings ?? {}, history.terms);
  return {
    type: "final",
    n: node.n,
    confirmed,
    reachesBar,
    ...judged,
    ...(status === "failed" && { unsettled: true }),
    ...(!exact && !history.isNoisy && { noisy: true }),
  };
}
