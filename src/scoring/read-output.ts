import { oneLine } from "../core/wording.js";
import { findObjects, type Loose } from "../formats/loose-json.js";
import { terminalText } from "../formats/terminal-output.js";
import type { Form } from "../plan/record.js";
import { READERS } from "./readers/all.js";
import { scalar } from "./readers/json.js";
import type { Printed, Reading, Value } from "./readers/reader.js";
import { LONGEST_LINE } from "./readers/value.js";

/** All that a scorer's output says. */
export interface Output {
  readings: Map<string, Reading>;
  /** The addresses that were printed and cannot be trusted, each with the reason. */
  unreadable: Map<string, string>;
  /** Set when it printed `"passed": false`. */
  rejected: boolean;
  reason?: string;
}

type Sighting = Value & { form: Form };

function merge(old: Sighting | undefined, next: Sighting): Sighting {
  if (!old) return next;
  if (old.form !== next.form) return old;
  if ("problem" in old) return "problem" in next && next.wordy ? old : { ...old, wordy: undefined };
  if ("problem" in next) return { ...next, wordy: undefined };
  if (old.value === next.value && old.unit === next.unit) return old;
  const [a, b] = [old, next].map(({ value, unit }) => (unit ? `${value} ${unit}` : `${value}`));
  return {
    form: old.form,
    problem: `it was printed with different values (${a} and ${b}); print the final one as "METRIC name=value"`,
  };
}

function split(stdout: string): Printed {
  const text = terminalText(stdout);
  const objects: Loose[] = [];
  let rest = "";
  let from = 0;
  for (const { value, start, end } of findObjects(text)) {
    objects.push(value);
    rest += `${text.slice(from, start)}{}`;
    from = end;
  }
  const lines = (rest + text.slice(from)).split("\n").filter((line) => line !== "" && line.length <= LONGEST_LINE);
  return { objects, lines: lines.map((line) => line.trim()) };
}

/** Reads every address from what a scorer printed. It never throws, and never guesses. */
export function readOutput(stdout: string): Output {
  const printed = split(stdout);
  const sightings = new Map<string, Sighting>();
  for (const reader of READERS) {
    for (const [name, value] of reader.read(printed)) {
      const address = oneLine(name).replaceAll(" ", "_");
      if (address === "" || address.length > 200 || /[\ud800-\udfff]/u.test(address)) continue;
      sightings.set(address, merge(sightings.get(address), { ...value, form: reader.id }));
    }
  }

  const said = (key: string) => printed.objects.map((object) => scalar(object, key));
  const output: Output = {
    readings: new Map(),
    unreadable: new Map(),
    rejected: said("passed")
      .flat()
      .some(({ text }) => /^false$/i.test(text)),
    reason: said("reason").findLast(([first]) => first)?.[0]?.text,
  };
  for (const [address, sighting] of sightings) {
    if (!("problem" in sighting)) output.readings.set(address, sighting);
    else if (!sighting.wordy) output.unreadable.set(address, sighting.problem);
  }
  return output;
}
