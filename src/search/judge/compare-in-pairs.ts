import { meanOf } from "../../core/mean.js";
import { gain } from "../../plan/objective.js";
import { type Noise, promiseOf } from "../../scoring/stats/sensitivity.js";
import { evidenceOf } from "../../scoring/stats/sign-test.js";
import type { History, Node } from "../ledger/history.js";
import { undecided, type Verdict } from "../verdict.js";
import { movedIn } from "./moved.js";
import { scorePair, type Trial, verdictOnPair } from "./pairs.js";
import { Tally } from "./tally.js";

/** How sure a comparison has to be, and how long it may try. */
export interface Standard {
  /** What the sign test has to reach. A false gain gets there at most once in that many times. */
  evidence: number;
  /** The gain has to be more than this. */
  margin: number;
  /** The gain that pairs are spent on finding, in the noise's terms. */
  sought(noise: Noise, tally: Tally): number;
  /** It gives up when no gain explains the pairs better than the sought gain does, by this log-likelihood. */
  futility: number;
  /** Before the last pair, the sought gain has to explain the pairs that much better than none does, too. */
  needsPromise?: boolean;
  mostPairs: number;
  /** The commit is what will be reported. */
  isResult?: boolean;
  /** So many pairs cost little. Until they are spent, the noise is taken to be as bad as these pairs' own. */
  cheapPairs?: number;
}

const LEAST_KNOWN = 6;

/** The usual step between two of these runs, with no outlier left out. */
function ownDeviation(tally: Tally): number {
  const steps = [tally.side("mine"), tally.side("theirs")].flatMap((runs) =>
    runs.slice(1).map((run, at) => tally.lead(run, runs[at] ?? run) ** 2),
  );
  return steps.length > 0 ? Math.sqrt(meanOf(steps)) : 0;
}

export const outOfBudget = ({ figures, pairs }: Tally): Verdict => ({
  ...undecided("budget", `Not confirmed, since the budget ran out: ${figures}.`),
  pairs,
});

export const belowMinGain = ({ found, figures }: Tally): Verdict => ({
  ...found,
  status: "no-gain",
  reason: `It is a real gain, but no more than min_gain: ${figures}.`,
});

export const noGain = ({ found, figures }: Tally): Verdict => ({
  ...found,
  status: "no-gain",
  reason: `No gain was shown: ${figures}.`,
});

/** What the pairs so far decide, if anything. */
function decision(tally: Tally, standard: Standard): Verdict | undefined {
  const { gains, noise, rival, score } = tally;
  const margin = tally.sized(standard.margin);
  const sought = Math.max(standard.sought(noise, tally), margin && margin + noise.deviation / Math.SQRT2);
  const isLast = gains.length >= standard.mostPairs;
  const promise = promiseOf(gains, sought, noise);
  const isReal = evidenceOf(gains) >= standard.evidence;
  const isEnough = gain(tally.history.start.objective.direction, score, rival.score) > standard.margin;
  if (isReal && isEnough && (isLast || !standard.needsPromise || promise >= standard.futility)) {
    const moved = standard.isResult ? movedIn(tally.history, tally.runs) : undefined;
    return {
      ...tally.found,
      interval: tally.interval,
      moved,
      status: "improved",
      reason: `Confirmed: ${tally.figures}.`,
    };
  }
  if (margin > 0 && isReal && !isEnough && evidenceOf(gains.map((each) => margin - each)) >= standard.evidence)
    return belowMinGain(tally);
  const isCheap = gains.length < (standard.cheapPairs ?? 0);
  const today = { ...noise, deviation: Math.max(noise.deviation, ownDeviation(tally)) };
  const isHopeless =
    noise.known >= LEAST_KNOWN &&
    Math.max(promise, isCheap ? promiseOf(gains, sought, today) : promise) <= -standard.futility &&
    // One that has won every pair is worth the few more that would tell.
    (isReal || gains.some((each) => each <= 0));
  if (!isHopeless && !isLast) return undefined;
  return margin > 0 && isReal && !isEnough ? belowMinGain(tally) : noGain(tally);
}

/** Scores a commit and its rival in fresh pairs, until the gain is shown or is not worth another pair. */
export async function compareInPairs(
  history: History,
  trial: Trial,
  commit: string,
  rival: Node,
  standard: Standard,
): Promise<Verdict> {
  for (const tally = new Tally(history, rival); ; ) {
    const pair = await scorePair(trial, commit, rival.commit);
    if ("failure" in pair) return { ...verdictOnPair(pair, tally.pairs.length > 0 ? undefined : ""), seed: pair.seed };
    tally.add(pair);
    const verdict = decision(tally, standard) ?? (trial.canPay() ? undefined : outOfBudget(tally));
    if (verdict) return verdict;
  }
}
