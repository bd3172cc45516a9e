import { FORMS, type Form } from "../plan/record.js";
import { readNumber, splitNumber } from "../text/number.js";
import { clip, oneLine, quote } from "../text/printable.js";
import { findObjects, type Loose } from "./loose-json.js";
import { screenText } from "./screen-text.js";

export interface Reading {
  value: number;
  form: Form;
  unit?: string;
  warning?: string;
}

/** All that a scorer's output says. */
export interface Output {
  readings: Map<string, Reading>;
  /** The addresses that were printed and cannot be trusted, each with the reason. */
  unreadable: Map<string, string>;
  /** Set when it printed `"passed": false`. */
  rejected: boolean;
  reason?: string;
}

/** `wordy` marks plain words. They are no address, but they spoil a number printed under the same name. */
type Value = Omit<Reading, "form"> | { problem: string; wordy?: true };
type Sighting = Value & { form: Form };
type See = (name: string, form: Form, value: Value) => void;

const LONGEST_LINE = 1000;
const UNIT = /^ ?([%°a-zµμ\xc0-\u1fff][a-z_/%²³µμ\xc0-\u1fff]{0,19})?\.?$/i;
const NAME = String.raw`[A-Za-z_\xc0-\u1fff\u3040-\ud7ff](?:[^\s:="',;|{}]| (?! ))*?`;
const METRIC = /^METRIC\s+([^\s=]+)\s*=\s*(.*)$/;
const NAMED = new RegExp(String.raw`^(${NAME})\s*[:=]\s*(.+)$`);

function readValue(text: string): Value {
  const split = splitNumber(oneLine(text));
  if (!split) return { problem: `${quote(text)} is not a number`, wordy: true };
  const unit = UNIT.exec(split.rest);
  if (!unit || /^0x[0-9a-f]+$/i.test(text))
    return { problem: `${quote(text)} is not one number; print one value a line` };
  if (/^[kKMG]$/.test(unit[1] ?? "")) return { problem: `${quote(text)} is abbreviated; print the whole number` };
  const read = readNumber(split.number);
  return "problem" in read || !unit[1] ? read : { ...read, unit: unit[1] };
}

function readLeaf({ text, quoted }: { text: string; quoted: boolean }): Value {
  if (!quoted && /^(true|false)$/i.test(text)) return { value: Number(/^t/i.test(text)) };
  if (!quoted && /^(null|None|undefined)$/.test(text))
    return { problem: `it is ${text}, which is also how NaN is often printed` };
  const value = readValue(clip(text, LONGEST_LINE));
  // A date, a version or a sentence in a string is no failed number.
  return quoted && "problem" in value && value.problem.includes("not one number") ? { ...value, wordy: true } : value;
}

const scalar = (node: Loose, key: string) =>
  "members" in node ? node.members.flatMap(([name, value]) => (name === key && "text" in value ? [value] : [])) : [];

function walk(node: Loose, path: string, see: See): void {
  const values = "text" in node ? [node] : path === "" ? [] : scalar(node, "value");
  const unit = scalar(node, "unit")[0]?.text;
  for (const value of values) see(path, "json", { ...readLeaf(value), ...(unit && { unit: clip(unit, 20) }) });
  if ("text" in node || values.length > 0) return;
  for (const [key, value] of node.members) walk(value, path === "" ? key : `${path}.${key}`, see);
}

function readLines(text: string, see: See): void {
  const bare: Value[] = [];
  for (const [typed] of text.matchAll(/[^\n]+/g)) {
    if (typed.length > LONGEST_LINE) continue;
    const line = typed.trim();
    const [, metric, value] = METRIC.exec(line) ?? [];
    const [, name, named] = metric ? [] : (NAMED.exec(line) ?? []);
    const lone = name || metric ? undefined : splitNumber(line);
    if (metric) see(metric, "metric", { ...readValue(value ?? ""), wordy: undefined });
    else if (name && named) see(name, "line", readValue(named));
    else if (lone && bare.length < 2 && /^\s+\S+$/.test(lone.rest)) bare.push(loneValue(lone.number, lone.rest.trim()));
    else if (lone && bare.length < 2 && UNIT.test(lone.rest)) bare.push(readValue(line));
  }
  const [only, second] = bare;
  const several = { problem: 'several lines hold only a number; name the one that counts, as in "score: 0.5"' };
  if (only) see("score", "bare", second ? several : only);
}

/** The word after a lone number may be a unit or, from `du` or `wc`, a path. Either way it must stay the same. */
function loneValue(number: string, word: string): Value {
  if (/^[-+]?[\d.,]+$/.test(word)) return { problem: `${quote(`${number} ${word}`)} is not one number` };
  return { ...readNumber(number), ...(UNIT.test(word) && { unit: word }) };
}

function merge(old: Sighting | undefined, next: Sighting): Sighting {
  if (!old || FORMS.indexOf(next.form) < FORMS.indexOf(old.form)) return next;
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

/** Reads every address from what a scorer printed. It never throws, and never guesses. */
export function readOutput(stdout: string): Output {
  const sightings = new Map<string, Sighting>();
  const see: See = (name, form, value) => {
    const address = oneLine(name).replaceAll(" ", "_");
    if (address === "" || address.length > 200 || /[\ud800-\udfff]/u.test(address)) return;
    sightings.set(address, merge(sightings.get(address), { ...value, form }));
  };
  const output: Output = { readings: new Map(), unreadable: new Map(), rejected: false };

  const text = screenText(stdout);
  let rest = "";
  let from = 0;
  for (const { value, start, end } of findObjects(text)) {
    walk(value, "", see);
    output.rejected ||= scalar(value, "passed").some((passed) => /^false$/i.test(passed.text));
    output.reason = scalar(value, "reason")[0]?.text ?? output.reason;
    rest += `${text.slice(from, start)}{}`;
    from = end;
  }
  readLines(rest + text.slice(from), see);

  for (const [address, sighting] of sightings) {
    if (!("problem" in sighting)) output.readings.set(address, sighting);
    else if (!sighting.wordy) output.unreadable.set(address, sighting.problem);
  }
  return output;
}
