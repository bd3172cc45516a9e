import { didYouMean } from "../../core/did-you-mean.js";
import { quote, some } from "../../core/wording.js";
import type { ShellRun } from "../../exec/runner.js";
import { convert } from "../../formats/units.js";
import type { Form, Samples } from "../../plan/record.js";
import type { Output } from "../readers/read-output.js";
import type { Reading } from "../readers/reader.js";

export const SECONDS = "scorer.seconds";
export const PASSED = "scorer.passed";
export const isBuiltIn = (address: string): boolean => address === SECONDS || address === PASSED;

export const TOO_MANY = "It printed over 20,000 addresses, and those in the middle were not read.";

/** One run of the scorer. */
export interface Score extends Pick<Output, "readings" | "unreadable" | "isCut"> {
  run: ShellRun;
  /** Why the scorer rejected the candidate, as the rest of a sentence. Undefined when it passed. */
  failure?: string;
  /** It is the run of a build that failed, and the command itself never started. */
  isBuild?: boolean;
  /** What stderr would have given, had it been stdout. */
  onStderr(): Output["readings"];
}

type Shape = Pick<Samples, "form" | "unit" | "of">;

/** What the baseline keeps of a reading, to hold later ones to. It takes the `wanted` unit if that is of its kind. */
export function shapeOf({ form, unit: printed, of }: Reading, wanted?: string): Shape {
  const unit = convert(1, printed, wanted) === undefined ? printed : wanted;
  return { form, ...(unit && { unit }), ...(of && { of }) };
}

const FORM_NAMES: Partial<Record<Form, string>> = {
  "built-in": "a built-in address",
  metric: "a METRIC line",
  json: "JSON",
  "json-by-name": "a named item in JSON",
  line: "a `name: value` line",
  bare: "a bare number",
};
const describe = ({ form, unit }: Shape) => `${FORM_NAMES[form] ?? `${form} output`}${unit ? ` in ${unit}` : ""}`;

/** A position in JSON is held to a name only if the baseline has one for it. */
const isOfAnother = (reading: Reading, { form, of }: Shape) => reading.of !== of && !(form === "json" && !of);

/** A reading in the recorded unit, if it is the same number as the recorded one. */
const inShape = (reading: Reading | undefined, shape: Shape) =>
  reading?.form === shape.form && !isOfAnother(reading, shape)
    ? convert(reading.value, reading.unit, shape.unit)
    : undefined;

function mismatch(address: string, reading: Reading, shape: Shape): string {
  if (reading.form !== shape.form || !isOfAnother(reading, shape))
    return `\`${address}\` came as ${describe(reading)}, and before as ${describe(shape)}.`;
  const unnamed = shape.form === "json" ? "an item with no name" : "a single run";
  const [now, before] = [reading, shape].map(({ of }) => (of ? quote(of) : unnamed));
  return `\`${address}\` is now of ${now}, and before was of ${before}.`;
}

/** An address's value, or why it is unknown. With `shape`, it has to come in that form, and is given in that unit. */
export function valueAt(score: Score, address: string, shape?: Shape): number | { unknown: string } {
  const reading = score.readings.get(address);
  if (reading)
    return shape ? (inShape(reading, shape) ?? { unknown: mismatch(address, reading, shape) }) : reading.value;
  const problem = score.unreadable.get(address);
  if (problem) return { unknown: `\`${address}\` is unreadable: ${problem}.` };
  if (score.onStderr().has(address)) {
    return { unknown: `The scorer sent \`${address}\` to stderr, and only stdout is read.` };
  }
  const printed = [...score.readings.keys()].slice(0, 1000);
  const cut = `${score.run.truncated ? " Only the last 8 MiB of its output are read." : ""}${score.isCut ? ` ${TOO_MANY}` : ""}`;
  return {
    unknown: `The scorer did not print \`${address}\`. ${didYouMean(address, printed)}It gave ${some(printed, 8)}.${cut}`,
  };
}

/** The values of those recorded addresses that came as they were recorded, each in its recorded unit. */
export function comparable(score: Score, samples: Record<string, Samples>): Record<string, number> {
  const values = Object.entries(samples).flatMap(([address, shape]) => {
    const value = inShape(score.readings.get(address), shape);
    return value === undefined ? [] : [[address, value] as const];
  });
  return Object.fromEntries(values);
}
