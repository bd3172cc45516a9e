import { meanOf } from "../../core/mean.js";
import { medianOf } from "../../scoring/stats/noise.js";
import type { History, Node } from "../ledger/history.js";
import { showAgainst } from "../ledger/notation.js";
import { type Verdict, verdictOnFailure } from "../verdict.js";
import { belowMinGain, noGain, outOfBudget } from "./compare-in-pairs.js";
import { carriedOver, newSeed, scorePair, type Trial, verdictOnPair, withoutRival } from "./pairs.js";
import { Tally } from "./tally.js";

// For a slow and noisy scorer. It only chooses what to build on: what is reported still faces the final test.

/** Leads, in standard errors: too small to go on with, enough after a pair, and enough with none. */
const [HOPELESS, ENOUGH, CLEAR] = [0.9, 1.7, 3];
/** After the last pair. */
const LIKELY = 1.2;
/** A run that is further than this many deviations from the last one is a stall, or another machine. */
const JUMP = 2.5;
const KEPT_RUNS = 5;
/** The parent is scored again this often, to see that the machine is as it was. */
const RECHECK_EVERY = 8;

export const wasChecked = ({ attempts }: History): boolean => attempts.slice(-RECHECK_EVERY).some(({ pairs }) => pairs);

/** What the scorer printed for a node tonight, oldest first. */
const runsOf = ({ attempts }: History, node: Node): number[] =>
  attempts.flatMap(({ n, parent, pairs = [], alone }) => {
    if (n === node.n) return alone ?? pairs.map(([, mine]) => mine);
    return parent === node.n ? pairs.map(([, , theirs]) => theirs) : [];
  });

/** The latest of a commit's runs that agree with the last. `hasJumped`: that one stands alone, unlike the one before. */
function latestOf(runs: readonly number[], tally: Tally) {
  const [last = Number.NaN, { deviation }] = [runs.at(-1), tally.noise];
  const from = runs.findLastIndex((run) => Math.abs(tally.lead(run, last)) > JUMP * deviation) + 1;
  return { runs: runs.slice(from).slice(-KEPT_RUNS), hasJumped: from > 0 && from === runs.length - 1 };
}

/** By how many standard errors one commit's runs beat another's and a margin. */
function leadOf(mine: readonly number[], theirs: readonly number[], tally: Tally, margin: number): number {
  const error = (tally.noise.deviation / Math.SQRT2) * Math.sqrt(1 / mine.length + 1 / theirs.length);
  return (tally.lead(medianOf(mine), meanOf(theirs)) - tally.sized(margin)) / error;
}

/** Holds one run against the parent's latest, and takes pairs only where that leaves a doubt. */
export async function judgeThriftily(
  history: History,
  trial: Trial,
  commit: string,
  parent: Node,
  mostPairs: number,
): Promise<Verdict> {
  const { start, terms } = history;
  const tally = new Tally(history, parent);
  const seed = newSeed(trial);
  const first = await trial.measure(commit, seed);
  if ("status" in first) return { ...verdictOnFailure(first), seed };

  const [alone = Number.NaN, earlier] = [first.readings[start.objective.address], runsOf(history, parent)];
  const known = latestOf(earlier, tally);
  const lead = leadOf([alone], known.runs, tally, terms.minGain);
  if (wasChecked(history) && !known.hasJumped && (lead < HOPELESS || lead > CLEAR)) {
    const [score = alone] = carriedOver([[alone, meanOf(known.runs)]], parent.score);
    const isGain = lead > CLEAR;
    const isSmall = leadOf([alone], known.runs, tally, 0) > CLEAR;
    const how = isGain ? "Clearly better" : isSmall ? "Better, but by no more than min_gain" : "No gain was shown";
    const reason = `${how}: ${showAgainst(history, score, parent.score)}, in one run.`;
    const readings = { ...first.readings, [start.objective.address]: score };
    return { kind: "scored", status: isGain ? "improved" : "no-gain", reason, score, readings, seed, alone };
  }

  const second = await trial.measure(parent.commit, seed);
  if ("status" in second) return { ...withoutRival(second), seed };
  tally.add({ seed, mine: first.readings, theirs: second.readings });
  for (;;) {
    const theirs = latestOf([...earlier, ...tally.side("theirs")], tally);
    const leadOver = (margin: number) => leadOf(tally.side("mine"), theirs.runs, tally, margin);
    const isLast = tally.pairs.length >= mostPairs;
    const lead = leadOver(terms.minGain);
    if (isLast ? lead > LIKELY && medianOf(tally.gains) > 0 : lead > ENOUGH && !theirs.hasJumped)
      return { ...tally.found, status: "improved", reason: `Better: ${tally.figures}.` };
    if (isLast || lead < HOPELESS) return leadOver(0) > ENOUGH ? belowMinGain(tally) : noGain(tally);
    if (!trial.canPay()) return outOfBudget(tally);
    const pair = await scorePair(trial, commit, parent.commit);
    if ("failure" in pair) return { ...verdictOnPair(pair), seed: pair.seed };
    tally.add(pair);
  }
}
