import { meanOf } from "../../core/mean.js";
import type { Plan } from "../../plan/plan.js";
import { samplesOf } from "../../plan/record.js";
import { isDuration } from "../addresses/duration.js";

/** What repeated scores of one thing look like. */
export interface Spread {
  n: number;
  mean: number;
  /** The sample standard deviation. */
  sd: number;
  /** Where one more score of the same thing falls 99 times in 100. */
  low: number;
  high: number;
}

/** P(T ≤ t) for t ≥ 0. With whole degrees of freedom this is a finite series in the angle atan(t / √df). */
function studentCdf(t: number, df: number): number {
  const angle = Math.atan(t / Math.sqrt(df));
  const odd = df % 2;
  let sum = 0;
  for (let power = odd, term = odd ? Math.cos(angle) : 1; power <= df - 2; power += 2) {
    sum += term;
    term *= (Math.cos(angle) ** 2 * (power + 1)) / (power + 2);
  }
  return (1 + (odd ? (2 / Math.PI) * (angle + Math.sin(angle) * sum) : Math.sin(angle) * sum)) / 2;
}

/** The quantile of Student's t, for p of a half or more. */
export function studentT(p: number, df: number): number {
  let [low, high] = [0, 1e6];
  for (let step = 0; step < 60; step++) {
    const middle = (low + high) / 2;
    if (studentCdf(middle, df) < p) low = middle;
    else high = middle;
  }
  return high;
}

/** `floor` is the least that a value can be, as zero is for a time. */
export function spreadOf(values: readonly number[], floor = Number.NEGATIVE_INFINITY): Spread {
  const n = values.length;
  const mean = meanOf(values);
  const sd = n < 2 ? 0 : Math.sqrt(values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / (n - 1));
  const predicted = sd === 0 ? 0 : studentT(0.995, n - 1) * sd * Math.sqrt(1 + 1 / n);
  // The floor allows for another CPU's rounding.
  const half = Math.max(predicted, Math.abs(mean) * 1e-9);
  return { n, mean, sd, low: Math.max(floor, mean - half), high: mean + half };
}

export const isInInterval = (value: number, { low, high }: Spread): boolean => low <= value && value <= high;

/** Whether the repeats move one way more steadily than chance would have them (Mann-Kendall, about 1 in 50). */
export function driftOf(values: readonly number[]): "up" | "down" | undefined {
  const n = values.length;
  const score = values.reduce(
    (sum, value, at) => values.slice(0, at).reduce((s, old) => s + Math.sign(value - old), sum),
    0,
  );
  const z = (Math.abs(score) - 1) / Math.sqrt((n * (n - 1) * (2 * n + 5)) / 18);
  if (z < 2.2) return undefined;
  return score > 0 ? "up" : "down";
}

/** The base's repeats at one address. */
export function spreadAt({ record }: Plan, address: string | undefined): Spread | undefined {
  const samples = record && address !== undefined ? samplesOf(record, address) : undefined;
  return samples && spreadOf(samples.values, isDuration(address ?? "", samples) ? 0 : undefined);
}

/** The value that this share of the values lie below. */
export function quantileOf(values: readonly number[], share: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  const at = share * (sorted.length - 1);
  const [below = Number.NaN, above = below] = [sorted[Math.floor(at)], sorted[Math.ceil(at)]];
  return below + (above - below) * (at % 1);
}

export const medianOf = (values: readonly number[]): number => quantileOf(values, 0.5);

/** The standard deviation of the usual run, from the closest quarter of all pairs. A cold or stalled run does not move it. */
export function usualDeviation(values: readonly number[]): number {
  const distances = values.flatMap((value, at) => values.slice(0, at).map((other) => Math.abs(value - other)));
  const quartile = distances.toSorted((a, b) => a - b)[Math.floor(distances.length / 4)] ?? 0;
  return Math.min(2.22 * quartile, spreadOf(values).sd);
}

/** The step that these values seem to be rounded to: 0.01 for 0.25 and 0.3, and never more than 1. */
export function roundingStep(values: readonly number[]): number {
  const fits = (step: number) => values.every((value) => Math.abs(value / step - Math.round(value / step)) < 1e-6);
  return Array.from({ length: 13 }, (_, places) => 10 ** -places).find(fits) ?? 0;
}
