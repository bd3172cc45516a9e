import { medianOf, quantileOf } from "./noise.js";
import { FEWEST_PAIRS, type Pace } from "./pace.js";

// How many pairs of runs a verdict is worth. This decides only what is spent: the sign test decides what is believed.

/** What differences between two runs of the same code look like. They are shares of the score where it is positive. */
export interface Noise {
  isRelative: boolean;
  /** The standard deviation of such a difference, outliers aside. */
  deviation: number;
  /** The chance that an outlier turns a pair against a true gain. */
  upsets: number;
  /** How many differences this rests on. */
  known: number;
}

/** An attempt is given up when the sought gain fits its pairs this much worse than none, as a log. */
export const FUTILITY = 3.5;
const RECENT = 100;

/** How far apart two scores are, in the noise's terms. */
export const scaled = (difference: number, a: number, b: number, isRelative: boolean): number =>
  isRelative ? difference / (Math.max(Math.abs(a), Math.abs(b)) || 1) : difference;

/** Each series is of one commit, oldest first. Only neighbours are compared, so drift does not pass for noise. */
export function noiseOf(series: readonly (readonly number[])[], isRelative: boolean): Noise {
  const steps = series
    .flatMap((runs) =>
      runs.slice(1).map((run, at) => scaled(Math.abs(run - (runs[at] ?? run)), run, runs[at] ?? run, isRelative)),
    )
    .slice(-RECENT);
  // For a normal distribution, a quarter of the steps lie within 0.319 deviations, and half within 0.674.
  const rough = steps.length > 0 ? quantileOf(steps, 0.25) / 0.319 : 0;
  // A longer step could hide the gain that is sought. Outliers may be many, so they are set apart before the median.
  const far = isRelative ? Math.max(0.06, 1.5 * rough) : 3 * rough;
  const usual = steps.filter((step) => step <= far);
  const deviation = Math.max(usual.length > 0 ? medianOf(usual) / 0.674 : 0, 1e-12);
  const outliers = steps.filter((step) => step > Math.min(far, 4 * deviation)).length;
  const upsets = (0.7 * outliers + 1) / (steps.length + 10);
  return { isRelative, deviation, upsets, known: steps.length };
}

/** The pairs that the sign test usually needs for a gain of one deviation. Half the gain needs four times as many. */
export const PAIRS_FOR = { attempt: 9.4, result: 21 };

const seenIn = (pairs: number, { deviation }: Noise, needed = PAIRS_FOR.attempt) =>
  deviation * Math.sqrt(needed / Math.max(FEWEST_PAIRS, pairs));

/** The smallest gain that the night can afford to see in an attempt, and then to confirm. */
export const smallestGain = (noise: Noise, { attemptPairs, finalPairs }: Pace): number =>
  Math.max(seenIn(attemptPairs, noise), seenIn(finalPairs, noise, PAIRS_FOR.result));

/**
 * The gain that an attempt's pairs are spent on finding: as small as cheap pairs can show, and the bar's own gain
 * whatever that costs. They are not spent on one that is both under 1% and under four deviations of a run.
 */
export function soughtGain(noise: Noise, pace: Pace, toTheBar: number): number {
  const worthwhile = Math.min(2 * Math.SQRT2 * noise.deviation, noise.isRelative ? 0.01 : Number.POSITIVE_INFINITY);
  const cheap = Math.max(worthwhile, seenIn(pace.cheapPairs, noise));
  return Math.max(Math.min(cheap, toTheBar), seenIn(pace.attemptPairs, noise));
}

/** The log of how much better these gains fit the sought gain than none. No one pair counts for much. */
export function promiseOf(gains: readonly number[], sought: number, { deviation, upsets }: Noise): number {
  const limit = -Math.log(upsets);
  const each = (gain: number) => (sought / deviation ** 2) * (gain - sought / 2);
  return gains.reduce((sum, gain) => sum + Math.max(-limit, Math.min(limit, each(gain))), 0);
}
