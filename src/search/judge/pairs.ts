import { count } from "../../core/wording.js";
import { showNumber } from "../../formats/number.js";
import { gain } from "../../plan/objective.js";
import type { Readings } from "../../scoring/run/controls.js";
import type { Failure } from "../../scoring/run/validate.js";
import { medianOf } from "../../scoring/stats/noise.js";
import { type Noise, noiseOf, promiseOf, scaled, soughtGain } from "../../scoring/stats/sensitivity.js";
import { evidenceOf, medianInterval } from "../../scoring/stats/sign-test.js";
import type { History, Node } from "../ledger/history.js";
import type { Measure } from "../ports.js";
import { type Pair, type Undecided, undecided, type Verdict, verdictOnFailure } from "../verdict.js";

/** What a verdict is made with. Nothing here touches a file, so the benchmark drives this very code. */
export interface Trial {
  measure: Measure;
  /** A number from 0 up to 1. */
  random(): number;
  /** Whether the budget can pay for one more pair. */
  canPay(): boolean;
}

export const trialOf = (measure: Measure, canPay = () => true): Trial => ({ measure, canPay, random: Math.random });

/** How sure a comparison has to be, and how long it may try. */
interface Standard {
  /** What the sign test has to reach. A false gain gets there at most once in that many times. */
  evidence: number;
  /** The gain has to be more than this. */
  margin: number;
  /** It gives up when no gain explains the pairs better than the sought gain does, by this log-likelihood. */
  futility: number;
  mostPairs: number;
  /** The score that the commit is said to have, where that is a smaller gain than is usually sought. */
  claimed?: number;
  /** No pairs are spent on looking for a smaller gain than this. */
  leastSought?: number;
}

export const newSeed = ({ random }: Pick<Trial, "random">): number => Math.floor(random() * 2 ** 31);

/** A pair of runs that one side's failure cut short. */
interface BrokenPair {
  failure: Failure;
  side: "mine" | "theirs";
}

type PairOfRuns = { seed: number } & ({ mine: Readings; theirs: Readings } | BrokenPair);

/** Scores two commits with one new seed, in random order, so that a drifting machine favours neither. */
export async function scorePair(trial: Trial, commit: string, rival: string): Promise<PairOfRuns> {
  const seed = newSeed(trial);
  const first = trial.random() < 0.5 ? await trial.measure(rival, seed) : undefined;
  const mine = await trial.measure(commit, seed);
  if ("status" in mine) return { seed, failure: mine, side: "mine" };
  const theirs = first ?? (await trial.measure(rival, seed));
  return "status" in theirs
    ? { seed, failure: theirs, side: "theirs" }
    : { seed, mine: mine.readings, theirs: theirs.readings };
}

export const withoutRival = ({ reason }: Failure): Undecided =>
  undecided("rival", `Not confirmed, since what it was compared with did not score. ${reason}`);

/** The verdict on a commit whose pair of runs was cut short. */
export const verdictOnPair = ({ failure, side }: BrokenPair, lead = "On a fresh run: ") =>
  side === "mine" ? verdictOnFailure(failure, lead) : withoutRival(failure);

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
): Promise<Verdict> {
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
    kind: "scored" as const,
    score,
    readings: Object.fromEntries(Object.keys(runs[0]?.[0] ?? {}).map((name) => [name, estimate(name)])),
    pairs,
  });

  for (;;) {
    const pair = await scorePair(trial, commit, rival.commit);
    if ("failure" in pair) return { ...verdictOnPair(pair, pairs.length > 0 ? undefined : ""), seed: pair.seed };
    const { seed, mine, theirs } = pair;
    runs.push([mine, theirs]);
    pairs.push([seed, mine[address] ?? Number.NaN, theirs[address] ?? Number.NaN]);

    const noise = recentNoise(history, pairs, rival.n);
    const gains = pairs.map(([, a, b]) => scaled(gain(direction, a, b), a, b, noise.isRelative));
    const { claimed, leastSought = 0 } = standard;
    const usual = Math.max(
      soughtGain(noise, standard.margin, rival.score),
      scaled(leastSought, rival.score, rival.score, noise.isRelative),
    );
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
      return { ...undecided("budget", `Not confirmed, since the budget ran out: ${figures}.`), pairs };
  }
}
