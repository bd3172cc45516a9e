import { didYouMean } from "../core/did-you-mean.js";
import { clip, oneLine, some } from "../core/wording.js";
import { howItEnded, type ShellRun, succeeded } from "../exec/runner.js";
import type { Form, Samples } from "../plan/record.js";
import { type Output, readOutput } from "./read-output.js";

export const SECONDS = "scorer.seconds";
export const PASSED = "scorer.passed";
export const isBuiltIn = (address: string): boolean => address === SECONDS || address === PASSED;

/** One run of the scorer. */
export interface Score extends Pick<Output, "readings" | "unreadable"> {
  run: ShellRun;
  /** Why the scorer rejected the candidate, as the rest of a sentence. Undefined when it passed. */
  failure?: string;
}

export function toScore(run: ShellRun): Score {
  const { readings, unreadable, rejected, reason } = readOutput(run.stdout);
  const ended = succeeded(run) ? (rejected ? 'printed "passed": false' : undefined) : howItEnded(run);
  const how = run.started ? ended : `never started: its launcher ${howItEnded(run)}`;
  const failure = how && (reason ? `${how}: ${clip(oneLine(reason), 300).replace(/\.$/, "")}` : how);
  readings.set(SECONDS, { value: Number(run.seconds.toFixed(4)), form: "built-in" });
  readings.set(PASSED, { value: failure ? 0 : 1, form: "built-in" });
  for (const address of [SECONDS, PASSED]) unreadable.delete(address);
  return { run, failure, readings, unreadable };
}

type Shape = Pick<Samples, "form" | "unit">;

const FORM_NAMES: Partial<Record<Form, string>> = {
  "built-in": "a built-in address",
  metric: "a METRIC line",
  json: "JSON",
  line: "a `name: value` line",
  bare: "a bare number",
};
const describe = ({ form, unit }: Shape) => `${FORM_NAMES[form]}${unit ? ` in ${unit}` : ""}`;

/** An address's value, or why it is unknown. With `shape`, only that form and unit are accepted. */
export function valueAt(score: Score, address: string, shape?: Shape): number | { unknown: string } {
  const reading = score.readings.get(address);
  if (reading && (!shape || (shape.form === reading.form && shape.unit === reading.unit))) return reading.value;
  if (reading && shape)
    return { unknown: `\`${address}\` came as ${describe(reading)}, and before as ${describe(shape)}.` };
  const problem = score.unreadable.get(address);
  if (problem) return { unknown: `\`${address}\` is unreadable: ${problem}.` };
  if (readOutput(score.run.stderr).readings.has(address)) {
    return { unknown: `The scorer sent \`${address}\` to stderr, and only stdout is read.` };
  }
  const printed = [...score.readings.keys()].slice(0, 1000);
  const cut = score.run.truncated ? " Only the last 8 MiB of its output are read." : "";
  return {
    unknown: `The scorer did not print \`${address}\`. ${didYouMean(address, printed)}It gave ${some(printed, 8)}.${cut}`,
  };
}

/** The values of those recorded addresses that came in their recorded form and unit. */
export function comparable(score: Score, samples: Record<string, Samples>): Record<string, number> {
  const values = Object.entries(samples).flatMap(([address, { form, unit }]) => {
    const reading = score.readings.get(address);
    return reading?.form === form && reading.unit === unit ? [[address, reading.value] as const] : [];
  });
  return Object.fromEntries(values);
}
