import { oneLine } from "../../core/wording.js";
import { findObjects, type Loose, withoutFragment } from "../../formats/loose-json.js";
import { terminalText } from "../../formats/terminal-output.js";
import { type Form, isToolForm } from "../../plan/record.js";
import { READERS } from "./all.js";
import { scalar } from "./nodes.js";
import type { Printed, Reader, Reading, Value } from "./reader.js";
import { LONGEST_LINE } from "./value.js";

/** All that a scorer's output says. */
export interface Output {
  readings: Map<string, Reading>;
  /** The addresses that were printed and cannot be trusted, each with the reason. */
  unreadable: Map<string, string>;
  /** Set when it printed `"passed": false`. */
  rejected: boolean;
  reason?: string;
  /** There were too many addresses, and those in the middle were not read. */
  isCut?: boolean;
}

type Sighting = Value & { form: Form };

function merge(old: Sighting | undefined, next: Sighting): Sighting {
  if (!old) return next;
  // Plain words under some name are no reason to lose a tool's number.
  if (old.form !== next.form) return "problem" in old && old.wordy && isToolForm(next.form) ? next : old;
  if ("problem" in old) return "problem" in next && next.wordy ? old : { ...old, wordy: undefined };
  if ("problem" in next) return { ...next, wordy: undefined };
  if (old.value === next.value && old.unit === next.unit) return old;
  const [a, b] = [old, next].map(({ value, unit }) => (unit ? `${value} ${unit}` : `${value}`));
  return {
    form: old.form,
    role: old.role,
    problem: `it was printed with different values (${a} and ${b}); print the final one as "METRIC name=value"`,
  };
}

/** What else is known of the run that printed. */
export interface Circumstances {
  stderr?: string;
  /** Whether the start of stdout was dropped. */
  truncated?: boolean;
}

function linesOf(text: string): string[] {
  const lines: string[] = [];
  for (const line of text.split("\n")) if (line !== "" && line.length <= LONGEST_LINE) lines.push(line.trim());
  return lines;
}

function split(stdout: string, { stderr = "", truncated }: Circumstances): Printed {
  const text = truncated ? withoutFragment(terminalText(stdout)) : terminalText(stdout);
  const errors = terminalText(stderr);
  const objects: Loose[] = [];
  let rest = "";
  let from = 0;
  for (const { value, start, end } of findObjects(text)) {
    objects.push(value);
    rest += `${text.slice(from, start)}{}`;
    from = end;
  }
  return {
    text: `${text}\n${errors}`,
    objects,
    owned: new Set(objects.filter((object) => READERS.some((reader) => reader.owns?.(object)))),
    lines: linesOf(rest + text.slice(from)),
    errorLines: linesOf(errors),
  };
}

/** Of more addresses than twice this in one form, only the first and the last are read. That bounds the memory. */
const AT_EACH_END = 10_000;

/** Adds what one reader finds. It says whether it found any, and whether it had to leave some out. */
function addSightings(reader: Reader, printed: Printed, sightings: Map<string, Sighting>) {
  let hasFound = false;
  const visit = (isWanted: (address: string) => boolean) => {
    for (const [name, value] of reader.read(printed)) {
      const address = oneLine(name).replaceAll(" ", "_");
      if (address === "" || address.length > 200 || /[\ud800-\udfff]/u.test(address) || !isWanted(address)) continue;
      hasFound = true;
      const old = sightings.get(address);
      // A log may repeat a name a million times, and nothing mends one that is spoilt.
      const isSpoilt = old && "problem" in old && !old.wordy;
      if (!isSpoilt) sightings.set(address, merge(old, { ...value, form: reader.id }));
    }
  };
  const most = sightings.size + AT_EACH_END;
  const ring: string[] = [];
  let passed = 0;
  visit((address) => {
    if (sightings.size < most || sightings.has(address)) return true;
    ring[passed++ % AT_EACH_END] = address;
    return false;
  });
  const last = new Set(ring);
  if (passed > 0) visit((address) => last.has(address));
  return { hasFound, isCut: passed > AT_EACH_END };
}

function sightingsIn(printed: Printed): { sightings: Map<string, Sighting>; isCut: boolean } {
  const sightings = new Map<string, Sighting>();
  const sideEffects = new Set<RegExp>();
  let isCut = false;
  for (const reader of READERS.filter(({ cue }) => !cue || cue.test(printed.text))) {
    const added = addSightings(reader, printed, sightings);
    isCut ||= added.isCut;
    if (added.hasFound && reader.sideEffects) sideEffects.add(reader.sideEffects);
  }
  for (const pattern of sideEffects) {
    for (const [address, sighting] of sightings)
      if ((sighting.form === "line" || sighting.form === "bare") && pattern.test(address)) sighting.role = "aside";
  }
  return { sightings, isCut };
}

/** Reads every address from what a scorer printed. It never throws, and never guesses. */
export function readOutput(stdout: string, circumstances: Circumstances = {}): Output {
  const printed = split(stdout, circumstances);
  const said = (key: string) => printed.objects.map((object) => scalar(object, key));
  const { sightings, isCut } = sightingsIn(printed);
  const output: Output = {
    ...(isCut && { isCut }),
    readings: new Map(),
    unreadable: new Map(),
    rejected: said("passed")
      .flat()
      .some(({ text }) => /^false$/i.test(text)),
    reason: said("reason").findLast(([first]) => first)?.[0]?.text,
  };
  const asides: [string, Reading][] = [];
  for (const [address, sighting] of sightings) {
    const isAside = sighting.role === "aside" || sighting.role === "sample";
    if ("problem" in sighting) {
      if (!sighting.wordy && !isAside) output.unreadable.set(address, sighting.problem);
    } else if (isAside) asides.push([address, sighting]);
    else output.readings.set(address, sighting);
  }
  // Last, since whoever has room for only some addresses takes the first.
  for (const [address, reading] of asides) output.readings.set(address, reading);
  return output;
}
