import { showNumber } from "../formats/number.js";
import { holds } from "../plan/comparison.js";
import { type Condition, showCondition } from "../plan/verifiables.js";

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
