import type { Loose } from "../../../formats/loose-json.js";
import { addressed, type Benchmark, type Figure, figure, isNumeral, wordsIn } from "../benchmark.js";
import { hasKeys, itemsAt, nodeAt, stringIn } from "../nodes.js";
import type { Reader } from "../reader.js";

const HEADER = /^Name \(time in (\S+)\)\s+(\S.*)$/;
const TITLE = /- benchmark(?: '(.*)')?: \d+ tests? -/;
const FAILED = /^(?:FAILED|ERROR) \S+?::(.+?)(?: - |$)/;
const TIMES = ["median", "mean", "min", "max", "stddev", "iqr"];
const OPS_EXPONENTS: Record<string, string> = { "(Kops/s)": "e3", "(Mops/s)": "e6" };

interface Table {
  group?: string;
  unit?: string;
  columns: string[];
  opsExponent: string;
}

/** The tests that pytest's summary lists as failed. Their timings stay in the table, and in the JSON. */
const failedIn = (lines: readonly string[]) =>
  new Set(lines.flatMap((line) => FAILED.exec(line)?.[1]?.replace(/^(\w+::)+/, "") ?? []));

function tableOf(header: RegExpExecArray, title = ""): Table {
  const words = wordsIn(header[2] ?? "");
  return {
    group: TITLE.exec(title)?.[1],
    unit: header[1],
    columns: words.filter((word) => !word.startsWith("(")).map((word) => word.toLowerCase()),
    opsExponent: words.map((word) => OPS_EXPONENTS[word] ?? "").join(""),
  };
}

function rowIn(line: string, { group, unit, columns, opsExponent }: Table): Benchmark[] {
  // In brackets after a value is its ratio to the best. `(NOW)` marks this run among saved ones.
  const words = wordsIn(line).filter((word) => !/^\((>?[\d.,]+|inf|NOW)\)$/.test(word));
  const cells = words.splice(-columns.length);
  if (words.length === 0 || !cells.every((cell) => isNumeral(cell.replace(";", "")))) return [];
  const cell = (column: string) => cells[columns.indexOf(column)];
  const figures: Figure[] = [
    ...TIMES.flatMap((column) => figure(column, cell(column), unit, "s")),
    ...figure("ops", cell("ops")?.concat(opsExponent), "ops/s"),
  ];
  return [{ name: words.join(" "), within: group ? [group] : [], main: figures[0]?.[0], figures }];
}

function* benchmarksIn(lines: readonly string[]): Generator<Benchmark> {
  let table: Table | undefined;
  let rules = 0;
  for (const [index, line] of lines.entries()) {
    const header = HEADER.exec(line);
    if (header) [table, rules] = [tableOf(header, lines[index - 1]), 0];
    else if (table && line.startsWith("---")) rules++;
    else if (table && rules === 1) yield* rowIn(line, table);
  }
}

const isReport = (object: Loose) =>
  hasKeys(object, "machine_info") && hasKeys(nodeAt(object, "benchmarks", "0"), "name", "stats");

function resultOf(result: Loose): Benchmark {
  const [name = "", fullName = ""] = [stringIn(result, "name"), stringIn(result, "fullname")];
  const stat = (key: string) => figure(key, stringIn(result, "stats", key), key === "ops" ? "ops/s" : "s");
  const within = fullName.slice(0, -name.length).split(/::|\//).filter(Boolean);
  return { name, within, main: "median", figures: [...TIMES, "ops"].flatMap(stat) };
}

function withFailures(benchmarks: readonly Benchmark[], lines: readonly string[]): Benchmark[] {
  const failed = failedIn(benchmarks.length > 0 ? lines : []);
  return benchmarks.map((one) => (failed.has(one.name) ? { ...one, failure: "failed as a test" } : one));
}

/** `test_fib_15  120.3660 (1.0)  2,242.7980 (1.31) …`, under `Name (time in us)` */
export const pytestBenchmarkReaders: Reader[] = [
  {
    id: "pytest-benchmark-json",
    owns: isReport,
    read({ owned, lines }) {
      const results = [...owned].filter(isReport).flatMap((report) => itemsAt(report, "benchmarks"));
      return addressed(withFailures(results.map(resultOf), lines));
    },
  },
  {
    id: "pytest-benchmark",
    cue: /Name \(time in /,
    sideEffects: /^(benchmark|Outliers)$|^\w+\[/,
    read: ({ lines }) => addressed(withFailures([...benchmarksIn(lines)], lines)),
  },
];
