import type { Readings } from "../../scoring/run/controls.js";
import type { Failure } from "../../scoring/run/validate.js";
import type { Measure } from "../ports.js";
import { type Undecided, undecided, verdictOnFailure } from "../verdict.js";

/** What a verdict is made with. Nothing here touches a file, so the benchmark drives this very code. */
export interface Trial {
  measure: Measure;
  /** A number from 0 up to 1. */
  random(): number;
  /** Whether the budget can pay for one more pair. */
  canPay(): boolean;
}

export const trialOf = (measure: Measure, canPay = () => true): Trial => ({ measure, canPay, random: Math.random });

export const newSeed = ({ random }: Pick<Trial, "random">): number => Math.floor(random() * 2 ** 31);

/** A pair of runs that one side's failure cut short. */
interface BrokenPair {
  failure: Failure;
  side: "mine" | "theirs";
}

export interface WholePair {
  seed: number;
  mine: Readings;
  theirs: Readings;
  /** Both again, with the numbers that no check names. */
  all?: readonly [mine: Readings, theirs: Readings];
}

type PairOfRuns = WholePair | (BrokenPair & { seed: number });

/** Scores two commits with one new seed, in random order, so that a drifting machine favours neither. */
export async function scorePair(trial: Trial, commit: string, rival: string): Promise<PairOfRuns> {
  const seed = newSeed(trial);
  const first = trial.random() < 0.5 ? await trial.measure(rival, seed) : undefined;
  const mine = await trial.measure(commit, seed);
  if ("status" in mine) return { seed, failure: mine, side: "mine" };
  const theirs = first ?? (await trial.measure(rival, seed));
  return "status" in theirs
    ? { seed, failure: theirs, side: "theirs" }
    : {
        seed,
        mine: mine.readings,
        theirs: theirs.readings,
        all: [mine.recorded ?? mine.readings, theirs.recorded ?? theirs.readings],
      };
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
