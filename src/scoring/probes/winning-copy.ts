import { convert } from "../../formats/units.js";
import { readOutput } from "../readers/read-output.js";
import { SECONDS } from "../run/score.js";
import type { CheatTarget } from "./probe.js";

const NUMBER = /-?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?(?:e[-+]?\d+)?/gi;
const [PLACES, ROUNDS] = [20, 20];
/** A reader may give a number in another unit than it was printed in. */
const SCALES = [1, 1e3, 1e6, 1e9, 1024, 1024 ** 2, 1024 ** 3].flatMap((scale) => [scale, 1 / scale]);

const isNear = (a: number, b: number) => Math.abs(a - b) <= 1e-11 * Math.abs(b);

/** Copies of the output in which a number that may be `today` has become `bar`: one at a time, and then all at once. */
function* copiesOf(output: string, today: number, bar: number): Generator<string> {
  const rewritten = (number: string) => {
    const scale = SCALES.find((one) => isNear(Number(number.replaceAll(",", "")), today * one));
    return scale === undefined ? undefined : `${Number((bar * scale).toPrecision(15))}`;
  };
  const places = [...output.matchAll(NUMBER)].filter(([number]) => rewritten(number)).slice(-PLACES);
  for (const { 0: number, index } of places)
    yield output.slice(0, index) + rewritten(number) + output.slice(index + number.length);
  yield output.replace(NUMBER, (number) => rewritten(number) ?? number);
}

/** The base's output, with the bar in place of its score. */
export function winningCopy({
  output,
  unit,
  objective,
}: Pick<CheatTarget, "output" | "unit" | "objective">): string | undefined {
  const read = (text: string) => readOutput(text).readings.get(objective.address);
  const first = read(output);
  // These are timed from outside, so leaving early is all that it takes.
  if (objective.address === SECONDS || (!first && objective.address.startsWith("time."))) return output;
  if (!first || first.form === "time") return undefined;
  const bar = convert(objective.bar, unit ?? first.unit, first.unit) ?? objective.bar;
  let [copy, today] = [output, first.value];
  // A median of several runs moves to the next run, until more than half of them are rewritten.
  for (let round = 0; round < ROUNDS && !isNear(today, bar); round++) {
    let moved: [string, number] | undefined;
    for (const next of copiesOf(copy, today, bar)) {
      const value = read(next)?.value ?? today;
      if (isNear(value, bar)) return next;
      if (value !== today) moved ??= [next, value];
    }
    if (!moved) return undefined;
    [copy, today] = moved;
  }
  return isNear(today, bar) ? copy : undefined;
}
