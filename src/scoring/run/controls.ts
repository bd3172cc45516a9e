import { showNumber } from "../../formats/number.js";
import { holds } from "../../plan/comparison.js";
import { limitAt } from "../../plan/relative.js";
import { type Condition, showCondition } from "../../plan/verifiables.js";

export type Readings = Readonly<Record<string, number>>;

export const readingOf = (readings: Readings, address: string): number | undefined =>
  Object.hasOwn(readings, address) ? readings[address] : undefined;

/** An unknown number meets no condition. */
export function meets(readings: Readings, { address, op, limit }: Condition): boolean {
  const value = readingOf(readings, address);
  return value !== undefined && holds(value, op, limit);
}

export const brokenControls = (readings: Readings, conditions: readonly Condition[]): Condition[] =>
  conditions.filter((condition) => condition.control && !condition.heldOut && !meets(readings, condition));

export function describeBroken(readings: Readings, condition: Condition): string {
  const value = readingOf(readings, condition.address);
  return `the control \`${showCondition(condition)}\` broke (${value === undefined ? "unknown" : showNumber(value)})`;
}

/** Whether a number meets a condition, when the base gave `base` in the same pair of runs. */
export const holdsAgainst = ({ op, limit, relative }: Condition, value: number, base: number): boolean =>
  holds(value, op, relative ? limitAt(relative, base) : limit);

/** The conditions as one run is held to them. A paired control needs a run of the base too, so it is only read. */
export const forOneRun = (conditions: readonly Condition[]): Condition[] =>
  conditions.map((condition) => (condition.paired ? { ...condition, control: false } : condition));
