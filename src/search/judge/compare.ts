import { count } from "../../core/wording.js";
import { showNumber } from "../../formats/number.js";
import { gain } from "../../plan/objective.js";
import type { Readings } from "../../scoring/run/controls.js";
import type { Measured } from "../../scoring/run/validate.js";
import { medianOf } from "../../scoring/stats/noise.js";
import { type Noise, noiseOf, promiseOf, scaled, soughtGain } from "../../scoring/stats/sensitivity.js";
import { evidenceOf, medianInterval } from "../../scoring/stats/sign-test.js";
import type { Attempt, Pair } from "../ledger/entries.js";
import type { History, Node } from "../ledger/history.js";

/** Scores a commit. Two scorings with one seed draw the same inputs, if the scorer uses it. */
export type Measure = (commit: string, seed: number) => Promise<Measured>;

/** What a verdict is made with. Nothing here touches a file, so the benchmark drives this very code. */
export interface Trial {
  measure: Measure;
  /** A number from 0 up to 1. */
  random(): number;
  /** Whether the budget can pay for one more pair. */
  canPay(): boolean;
}

export type Judged = Pick<
  Attempt,
  "status" | "reason" | "score" | "readings" | "cause" | "seed" | "pairs" | "noisy" | "unsettled"
> & {
  interval?: [low: number, high: number];
  unpaid?: true;
};

/** How sure a comparison has to be, and how long it may try. */
export interface Standard {
  /** The wealth that the sign test has to reach. A gain that is none does so once in that many times. */
  evidence: number;
  /** The gain has to be more than this. */
  margin: number;
  /** It gives up when the sought gain fits the pairs this much worse than none, as a log. */
  futility: number;
  mostPairs: number;
  /** The score that the commit is said to have, where that is a smaller gain than is usually sought. */
  claimed?: number;
}

export const newSeed = ({ random }: Pick<Trial, "random">): number => Math.floor(random() * 2 ** 31);

/** Forgives the scorer one crash, so that a dropped connection does not cost a result. A broken control is never forgiven. */
export function retryOnce(measure: Measure): Measure {
  let forgiven = false;
  return async (commit, seed) => {
    const result = await measure(commit, seed);
    if (forgiven || !("status" in result) || result.status === "invalid") return result;
    forgiven = true;
    return measure(commit, seed);
  };
}

/** Scores two commits with one new seed, in random order, so that a drifting machine favours neither. */
export async function scorePair(
  trial: Trial,
  commit: string,
  rival: string,
): Promise<{ seed: number; mine: Measured; theirs?: Measured }> {
  const seed = newSeed(trial);
  const first = trial.random() < 0.5 ? await trial.measure(rival, seed) : undefined;
  const mine = await trial.measure(commit, seed);
  return { seed, mine, theirs: "status" in mine ? undefined : (first ?? (await trial.measure(rival, seed))) };
}

/** What each pair's score would have been when the rival scored `known`: by their ratio, or by their difference. */
export function carriedOver(pairs: readonly (readonly [mine: number, theirs: number])[], known: number): number[] {
  const isRatio = known > 0 && pairs.every(([mine, theirs]) => mine >= 0 && theirs > 0);
  return pairs.map(([mine, theirs]) =>
    theirs === known ? mine : isRatio ? (mine / theirs) * known : mine - theirs + known,
  );
}

/** The noise, from the base's repeats and the runs of each parent since. */
function recentNoise({ start, attempts }: History, pairs: readonly Pair[], rival: number): Noise {
  const series = new Map<number, number[]>();
  for (const { parent, pairs: earlier = [] } of attempts.slice(-40))
    series.set(parent, [...(series.get(parent) ?? []), ...earlier.map(([, , theirs]) => theirs)]);
  const theirs = [...(series.get(rival) ?? []), ...pairs.map(([, , score]) => score)];
  series.delete(rival);
  // Equal repeats say nothing of noise that showed only later.
  const byDay = new Set(start.samples).size > 1 ? [start.samples] : [];
  return noiseOf(
    [...byDay, ...series.values(), theirs, pairs.map(([, mine]) => mine)],
    start.samples.every((sample) => sample > 0),
  );
}

/** Scores a commit and its rival in fresh pairs, until the gain is shown or is not worth another pair. */
export async function compareInPairs(
  history: History,
  trial: Trial,
  commit: string,
  rival: Node,
  standard: Standard,
): Promise<Judged> {
  const { address, direction } = history.start.objective;
  const runs: [mine: Readings, theirs: Readings][] = [];
  const pairs: Pair[] = [];
  const at = (name: string) =>
    runs.map(([mine, theirs]) => [mine[name] ?? Number.NaN, theirs[name] ?? Number.NaN] as const);
  // A control is held against its limit as it was measured. The rest are compared with numbers from another time.
  const isControl = (name: string) =>
    history.terms.conditions.every((condition) => condition.control || condition.address !== name);
  const carried = () => {
    const seen = at(address).map(([mine]) => mine);
    // A share, such as an accuracy, does not move with the machine. Luck in the rival must not lift it past all it gave.
    const isShare =
      direction === "max" && [rival.score, ...at(address).flat()].every((value) => value >= 0 && value <= 1);
    const ceiling = isShare ? Math.max(...seen) : Number.POSITIVE_INFINITY;
    return carriedOver(at(address), rival.score).map((value) => Math.min(value, ceiling));
  };
  const estimate = (name: string) => {
    const known = rival.readings?.[name];
    if (name === address) return medianOf(carried());
    return medianOf(
      known === undefined || isControl(name) ? at(name).map(([mine]) => mine) : carriedOver(at(name), known),
    );
  };
  const found = (score: number) => ({
    score,
    readings: Object.fromEntries(Object.keys(runs[0]?.[0] ?? {}).map((name) => [name, estimate(name)])),
    pairs,
  });

  for (;;) {
    const { seed, mine, theirs } = await scorePair(trial, commit, rival.commit);
    if ("status" in mine)
      return { ...mine, seed, reason: pairs.length > 0 ? `On a fresh run: ${mine.reason}` : mine.reason };
    if (!theirs || "status" in theirs) return unrivalled(theirs, rival);
    runs.push([mine.readings, theirs.readings]);
    pairs.push([seed, mine.readings[address] ?? Number.NaN, theirs.readings[address] ?? Number.NaN]);

    const noise = recentNoise(history, pairs, rival.n);
    const gains = pairs.map(([, a, b]) => scaled(gain(direction, a, b), a, b, noise.isRelative));
    const usual = soughtGain(noise, standard.margin, rival.score);
    const { claimed } = standard;
    const hoped =
      claimed === undefined
        ? usual
        : scaled(gain(direction, claimed, rival.score), claimed, rival.score, noise.isRelative);
    const promise = promiseOf(gains, Math.min(usual, Math.max(hoped, usual / 2)), noise);
    const score = estimate(address);
    const figures = `${showNumber(score, 5)} against ${showNumber(rival.score, 5)}, over ${count(pairs.length, "fresh pair")} of runs`;

    if (evidenceOf(gains) >= standard.evidence && gain(direction, score, rival.score) > standard.margin) {
      const interval = medianInterval(carried());
      return { ...found(score), interval, status: "improved", reason: `Confirmed: ${figures}.` };
    }
    const isHopeless = noise.known >= 6 && promise <= -standard.futility;
    if (isHopeless || pairs.length >= standard.mostPairs)
      return { ...found(score), status: "no-gain", reason: `No gain was shown: ${figures}.` };
    if (!trial.canPay())
      return {
        ...found(score),
        unpaid: true,
        status: "no-gain",
        reason: `Not confirmed, since the budget ran out: ${figures}.`,
      };
  }
}

/** With nothing to compare it with, a commit is taken for its rival's equal. */
export const unrivalled = (theirs: Measured | undefined, { score }: Node): Judged => ({
  score,
  status: "no-gain",
  unsettled: true,
  reason:
    `Not confirmed, since what it was compared with did not score. ${theirs && "reason" in theirs ? theirs.reason : ""}`.trim(),
});

/** Whether one side gave the same score on seeds on which the other did not. A time varies for other reasons. */
export function ignoresSeed({ terms }: History, pairs: readonly Pair[]): boolean {
  const scores = (side: 1 | 2) => new Set(pairs.map((pair) => pair[side])).size;
  return !terms.limits?.isTime && pairs.length >= 4 && scores(1) === 1 && scores(2) > 1;
}
