import { clip, quote } from "../../core/wording.js";
import type { Loose } from "../../formats/loose-json.js";
import { convert } from "../../formats/units.js";
import type { ToolForm } from "../../plan/record.js";
import { addressPart, fingerprint } from "./address-part.js";
import type { Reader, Value } from "./reader.js";

/** One number of a benchmark. The label ends its address. */
export type Figure = [label: string, value: Value];

/** What a tool said of one benchmark, or of one run of it. */
export interface Benchmark {
  name: string;
  /** Its package, file or group, outermost first. Only as much of it is in the address as tells two names apart. */
  within?: readonly string[];
  /** The label of the figure that the tool leads with. */
  main?: string;
  figures: Figure[];
  /** What it did instead of giving a score, as the rest of a sentence. */
  failure?: string;
  /** Anything more that has to be the same in a later score. */
  note?: string;
}

/** A figure as a tool prints it, where a comma parts thousands. With `to`, it is converted if it can be. */
export function figure(label: string, text: string | undefined, unit?: string, to = unit): Figure[] {
  if (text === undefined) return [];
  const printed = text === "" ? Number.NaN : Number(text.replaceAll(",", ""));
  if (!Number.isFinite(printed)) return [[label, { problem: `${quote(text)} is not a finite number` }]];
  const converted = convert(printed, unit, to);
  const finalUnit = converted === undefined ? unit : to;
  return [[label, { value: converted ?? printed, ...(finalUnit && { unit: finalUnit }) }]];
}

export const isNumeral = (text = ""): boolean => /^-?\d[\d,]*(\.\d+)?(e[-+]?\d+)?$/i.test(text);

export const wordsIn = (line: string): string[] => line.split(/\s+/);

function groupBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => string): Map<string, [Item, ...Item[]]> {
  const groups = new Map<string, [Item, ...Item[]]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

const pathOf = ({ within = [], name }: Benchmark) => [...within, name];
const fullName = (benchmark: Benchmark) => pathOf(benchmark).join(" > ");

/** The start of each benchmark's addresses, by its full name. */
function stemsOf(benchmarks: readonly Benchmark[], depth = 1): [string, string][] {
  const stemOf = (benchmark: Benchmark) => pathOf(benchmark).slice(-depth).map(addressPart).join(".");
  return [...groupBy(benchmarks, stemOf)].flatMap(([stem, alike]): [string, string][] => {
    if (alike.length === 1) return [[fullName(alike[0]), stem]];
    if (alike.some((benchmark) => pathOf(benchmark).length > depth)) return stemsOf(alike, depth + 1);
    return alike.map(fullName).map((name) => [name, `${stem}-${fingerprint(name)}`]);
  });
}

/** Of repeated runs the median counts, and of an even number of them the lower middle one. */
function settle(values: Value[], repeats: boolean): Value {
  const problem = values.find((value) => "problem" in value);
  if (problem) return problem;
  const sorted = values.flatMap((value) => ("value" in value ? [value] : [])).sort((a, b) => a.value - b.value);
  const middle = sorted[(sorted.length - 1) >> 1];
  const agrees = ({ value, unit }: (typeof sorted)[number]) =>
    unit === middle?.unit && (repeats || value === middle?.value);
  return middle && sorted.every(agrees)
    ? middle
    : { problem: "two results have this name; rename one, or run only one" };
}

/** Gives each figure its address. With `repeats`, results of one name are runs of one benchmark. */
export function* addressed(benchmarks: Iterable<Benchmark>, { repeats = false } = {}): Generator<[string, Value]> {
  const byName = groupBy(benchmarks, fullName);
  const stems = new Map(stemsOf([...byName.values()].map(([first]) => first)));
  for (const [name, runs] of byName) {
    const stem = stems.get(name);
    const failure = runs.find((run) => run.failure)?.failure;
    const mains = new Set(runs.flatMap(({ main }) => main ?? []));
    const byLabel = groupBy(
      runs.flatMap(({ figures }) => figures),
      ([label]) => label,
    );
    for (const label of new Set([...(failure ? mains : []), ...byLabel.keys()])) {
      const values = byLabel.get(label)?.map(([, value]) => value) ?? [];
      const value = failure ? { problem: `the benchmark ${failure}` } : settle(values, repeats);
      // The count of runs is part of it, so that lines which the code itself prints cannot outvote the tool's.
      const counted = repeats && values.length > 1 && `${values.length} runs`;
      const of = [name, runs[0].note, counted].filter(Boolean).join(", ");
      const marks = { ...(of !== stem && { of: shortened(of) }), ...(mains.has(label) && { role: "main" as const }) };
      yield [`${stem}.${label}`, "value" in value ? { ...value, ...marks } : value];
    }
  }
}

/** A name that is short enough for the baseline, and still tells this one from any other. */
export const shortened = (name: string): string =>
  name.length > 150 ? `${clip(name, 140)} ${fingerprint(name)}` : name;

interface JsonTool {
  id: ToolForm;
  owns(object: Loose): boolean;
  benchmarks(object: Loose): Benchmark[];
  repeats?: boolean;
}

/** The reader of a tool whose JSON objects each hold whole benchmarks. */
export const jsonTool = ({ id, owns, benchmarks, repeats }: JsonTool): Reader => ({
  id,
  owns,
  read: ({ owned }) => addressed([...owned].filter(owns).flatMap(benchmarks), { repeats }),
});
