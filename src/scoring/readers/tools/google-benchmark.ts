import type { Loose } from "../../../formats/loose-json.js";
import { kindOf } from "../../../formats/units.js";
import { addressPart } from "../address-part.js";
import { addressed, type Benchmark, type Figure, figure, isNumeral, jsonTool, wordsIn } from "../benchmark.js";
import { hasKeys, itemsAt, membersOf, stringIn } from "../nodes.js";
import { ownFailure, reported } from "../own-failure.js";
import type { Reader } from "../reader.js";

const HEADER = /^Benchmark\s+Time\s+CPU\s+Iterations\b/;
const FAULT = / (ERROR OCCURRED|SKIPPED): '(.*)/;
const AGGREGATE = /_(mean|median|stddev|cv)$/;
const COUNTER = /^(-?[\d.]+(?:e[-+]?\d+)?)([numkKMGTP]?)(i?)(\/s|s)?$/;
const BOOKKEEPING = /^(\w*_index|repetitions|threads|iterations|real_time|cpu_time|error_occurred|skipped)$/;
const RATE_UNITS: Record<string, string> = { bytes_per_second: "B/s", items_per_second: "items/s" };

const main = "real_time";

/** A counter as the table abbreviates it, such as `1.5k` or `18.3Gi/s`. */
function counter(name: string, text = ""): Figure[] {
  const [, digits, prefix = "", binary, unit] = COUNTER.exec(text) ?? [];
  if (digits === undefined) return [];
  const power = prefix === "" ? 0 : "num kMGTP".indexOf(prefix.replace("K", "k")) - 3;
  // Before 1.8, bytes were counted in 1,024s with no `i` to say so.
  const step = power > 0 && (binary || name === "bytes_per_second") ? 1024 : 1000;
  const value = (Number(digits) * step ** power).toPrecision(12);
  return figure(addressPart(name), value, RATE_UNITS[name] ?? (unit === "/s" ? "1/s" : unit));
}

function rowIn(line: string, columns: readonly string[]): Benchmark[] {
  const fault = FAULT.exec(line);
  if (fault) {
    const failure = fault[1] === "SKIPPED" ? "was skipped" : reported(fault[2]?.replace(/'$/, ""));
    return [{ name: wordsIn(line.slice(0, fault.index).trim()).join(" "), main, figures: [], failure }];
  }
  const words = wordsIn(line);
  const isTime = (at: number) => kindOf(words[at + 1]) === "time" && isNumeral(words[at]);
  const at = words.findIndex((_, index) => index > 0 && isTime(index) && isTime(index + 2));
  if (at < 0) return [];
  const named = words.slice(at + 5 + columns.length).join(" ");
  const cells = words.slice(at + 5, at + 5 + columns.length);
  const counters = [
    ...(cells.every((cell) => COUNTER.test(cell)) ? columns.flatMap((name, index) => counter(name, cells[index])) : []),
    ...[...named.matchAll(/ ?([^=]+)=(\S*)/g)].flatMap(([, name = "", value]) => counter(name, value)),
  ];
  const times = [...figure(main, words[at], words[at + 1]), ...figure("cpu_time", words[at + 2], words[at + 3])];
  return [{ name: words.slice(0, at).join(" "), main, figures: [...times, ...counters] }];
}

/** The counters' names. One may hold a space, so they go by their width: at least ten, and set to the right. */
function columnsIn(header: string): string[] {
  const names =
    header
      .replace(HEADER, "")
      .replace(" UserCounters...", "")
      .match(/ .{10}\S*/g) ?? [];
  const isSure = names.every((name) => !/\S {2}| $/.test(name));
  return isSure ? names.map((name) => name.trim()) : [];
}

function* rowsIn(lines: readonly string[]): Generator<Benchmark> {
  let columns: string[] | undefined;
  for (const line of lines) {
    if (HEADER.test(line)) columns = columnsIn(line);
    else if (columns) yield* rowIn(line, columns);
  }
}

/** Drops the rows that sum up repetitions. Where only those were printed, their median stands for the benchmark. */
function withoutAggregates(rows: readonly Benchmark[]): Benchmark[] {
  const names = new Set(rows.map(({ name }) => name));
  return rows.flatMap((row) => {
    const name = row.name.replace(AGGREGATE, "");
    if (name === row.name || !["mean", "median", "stddev"].every((kind) => names.has(`${name}_${kind}`))) return [row];
    return !names.has(name) && row.name.endsWith("_median") ? [{ ...row, name, note: "median" }] : [];
  });
}

function resultOf(result: Loose): Benchmark {
  const times = [main, "cpu_time"].flatMap((key) => figure(key, stringIn(result, key), stringIn(result, "time_unit")));
  const counters = membersOf(result).flatMap(([key, value]) =>
    "text" in value && !value.quoted && !BOOKKEEPING.test(key)
      ? figure(addressPart(key), value.text, RATE_UNITS[key])
      : [],
  );
  return { name: stringIn(result, "name") ?? "", main, figures: [...times, ...counters], failure: ownFailure(result) };
}

const resultsIn = (object: Loose) => itemsAt(object, "benchmarks").filter((item) => hasKeys(item, "name", "cpu_time"));

/** `BM_Copy/64  3.57 ns  3.54 ns  1954044`, under `Benchmark  Time  CPU  Iterations` */
export const googleBenchmarkReaders: Reader[] = [
  jsonTool({
    id: "google-benchmark-json",
    repeats: true,
    owns: (object) => hasKeys(object, "context") && resultsIn(object).length > 0,
    benchmarks: (object) => withoutAggregates(resultsIn(object).map(resultOf)),
  }),
  {
    id: "google-benchmark",
    cue: /Iterations/,
    sideEffects: /^(Load_Average|Running_|L\d_)/,
    read: ({ lines }) => addressed(withoutAggregates([...rowsIn(lines)]), { repeats: true }),
  },
];
