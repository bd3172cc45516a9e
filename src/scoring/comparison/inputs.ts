import { sha256 } from "../../core/digest.js";
import { Dice } from "./dice.js";
import { type Input, isValue, type Json, valueIn } from "./input.js";
import type { Literals } from "./literals.js";
import { ANY_SHAPE, isRecord, type Shape, shapesOf, withValue } from "./shape.js";
import { type Reach, Variation } from "./variation.js";
import { ValueVariation } from "./vary-value.js";

/** After this many draws in a row that bring nothing new, the samples are taken to allow no more. */
const MOST_REPEATS = 200;
const SMALL = 1000;
/** Repeating what was already repeated soon gets out of hand. */
const MOST_GROWTH = { usual: 5000, long: 300_000, large: 5000 };

/** Parsing loses that `3.0` was written as a fraction. So for varying, it is given one. */
const keepingFractions = (json: string) =>
  json.replace(/("(?:\\.|[^"\\])*")|(?<=\d)\.0+(?!\d)/g, (_, text) => text ?? ".5");

function textsIn(value: Json): string[] {
  if (typeof value === "string") return [value];
  return Array.isArray(value) || isRecord(value) ? Object.values(value).flatMap(textsIn) : [];
}

/** Where a comparison gets its inputs. */
export interface InputSource {
  /** A new input each time, until there are no more. */
  draw(reach: Reach): Input | undefined;
  /** What the samples show of an input that was drawn. */
  shapeOf(input: Input): Shape;
}

/** Draws variations of the samples, each of them once. The same seed draws the same ones. */
export function variationsOf(
  samples: readonly Input[],
  seed: number,
  literals: readonly Literals[],
  hasOneNumberType: boolean,
): InputSource {
  const values = samples.map((input) =>
    valueIn(isValue(input) ? { ...input, data: keepingFractions(input.data) } : input),
  );
  const shapes = shapesOf(values);
  const variation = new Variation(seed, literals, ["", ...values.flatMap(textsIn)]);
  const varier = new ValueVariation(variation, hasOneNumberType);
  const { dice } = variation;
  const deal = dice.dealer(
    samples.map((input, at) => ({ input, value: values[at] ?? null, shape: shapes[at] ?? ANY_SHAPE })),
  );
  // A large sample is slow to run, and seldom shows what a small one does not. So it gets fewer turns.
  const small = Math.max(
    SMALL,
    samples.reduce((least, { data }) => Math.min(least, data.length), Infinity),
  );
  const dealSmall = () => {
    for (;;) {
      const sample = deal();
      if (dice.chance(small / sample.input.data.length)) return sample;
    }
  };
  const keyOf = ({ data }: Input) => (data.length > 100 ? sha256(data) : data);
  const seen = new Set(samples.map(keyOf));
  const origins = new WeakMap(samples.map((input, at) => [input, shapes[at]]));
  return {
    shapeOf: (input) => origins.get(input) ?? shapesOf([valueIn(input)])[0] ?? ANY_SHAPE,
    draw(reach) {
      for (let repeats = 0; repeats < MOST_REPEATS; repeats++) {
        const { input, value, shape } = dealSmall();
        let varied = value;
        variation.reach = "usual";
        // Most inputs stay one or two steps from a sample, where they are still likely to be valid.
        for (let steps = 0; steps < 8 && dice.chance(0.55); steps++) varied = varier.vary(varied, shape);
        variation.reach = reach;
        const drawn = withValue(input, varier.vary(varied, shape), shape);
        if (drawn.data.length > 2 * input.data.length + MOST_GROWTH[reach] || seen.has(keyOf(drawn))) continue;
        seen.add(keyOf(drawn));
        origins.set(drawn, shape);
        return drawn;
      }
      return undefined;
    },
  };
}

/** For a command that draws its own inputs. */
export function seedsFrom(seed: number): InputSource {
  const dice = new Dice(seed);
  return {
    shapeOf: () => ANY_SHAPE,
    draw: (reach) => (reach === "usual" ? { data: `${dice.upTo(2 ** 31 - 1)}` } : undefined),
  };
}
