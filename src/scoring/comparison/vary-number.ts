import type { Variation } from "./variation.js";

/** Beyond this, a number that is a count can make code hang. */
const USUAL_LIMIT = 100_000;

function large(variation: Variation): number {
  const { dice } = variation;
  const size = dice.pick([
    () => 2 ** dice.pick([16, 24, 31, 32, 52]) + dice.upTo(2) - 1,
    () => 10 ** (5 + dice.upTo(10)) - dice.upTo(1),
    () => dice.magnitude(USUAL_LIMIT, Number.MAX_SAFE_INTEGER / 2),
    () => Number.MAX_SAFE_INTEGER,
    () => Math.min(Math.round(variation.edge()), Number.MAX_SAFE_INTEGER),
  ])();
  return dice.chance(0.25) ? -size : size;
}

function whole(number: number, variation: Variation): number {
  const { dice } = variation;
  const other = dice.pick([
    () => dice.upTo(3) - 1,
    () => -number,
    () => number + dice.upTo(4) - 2,
    () => number * dice.pick([2, 10, 0.5]),
    () => dice.upTo(20),
    () => dice.magnitude(1, USUAL_LIMIT),
    () => -dice.magnitude(1, 1000),
    () => variation.edge(),
  ])();
  return Math.round(Math.abs(other) > Math.max(USUAL_LIMIT, 10 * Math.abs(number)) ? number : other);
}

function fraction(number: number, variation: Variation): number {
  const { dice } = variation;
  return dice.pick([
    // Halves, and what falls just short of a whole, are where ways of rounding part.
    () => Math.trunc(number) + dice.pick([0.5, 0.25, 0.125, 0.05, 0.005, 0.95, 0.999, 1 / 3]) * (number < 0 ? -1 : 1),
    () => Number((number * 2 * dice.share()).toFixed(1 + dice.upTo(3))),
    () => Number((dice.share() * 2 - 1).toFixed(1 + dice.upTo(5))),
    () => 10 ** -(1 + dice.upTo(8)),
    () => Math.min(variation.edge(), USUAL_LIMIT),
  ])();
}

/** Another number. It is whole unless `mayBeFraction`. */
export function varyNumber(number: number, mayBeFraction: boolean, variation: Variation): number {
  if (variation.reach === "large") return large(variation);
  const { dice } = variation;
  if (!mayBeFraction || dice.chance(0.4)) return whole(number, variation);
  return fraction(dice.chance(0.5) ? number : whole(number, variation), variation);
}
