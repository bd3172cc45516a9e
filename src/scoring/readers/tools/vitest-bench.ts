import type { Loose } from "../../../formats/loose-json.js";
import { addressed, type Benchmark, figure, isNumeral, jsonTool, wordsIn } from "../benchmark.js";
import { hasKeys, itemsAt, nodeAt, stringIn } from "../nodes.js";
import type { Reader } from "../reader.js";

const HEADER = /^name\s+hz\s+min\s+max\s+mean\s/;
const COLUMNS = ["hz", "mean", "median", "min", "max", "p75", "p99", "p995", "p999"];

/** The table rounds times to four places, which leaves a fast benchmark one digit. So `hz` leads. */
const benchmark = (name: string, group: string, textOf: (column: string) => string | undefined): Benchmark => ({
  name,
  within: group.split(" > "),
  main: "hz",
  figures: COLUMNS.flatMap((column) => figure(column, textOf(column), column === "hz" ? "ops/s" : "ms")),
  // One that threw has a row of zeros.
  failure: Number(textOf("hz")?.replaceAll(",", "")) > 0 ? undefined : "gave no result",
});

/** The line above a table, less its mark, its count and its time. */
const groupIn = (line = "") =>
  wordsIn(line)
    .slice(1)
    .join(" ")
    .replace(/( \(\d+\))?( [\d.]+m?s)?$/, "");

function* benchmarksIn(lines: readonly string[]): Generator<Benchmark> {
  let [heading, columns, hasDots] = ["", [] as string[], false];
  for (const [index, line] of lines.entries()) {
    if (HEADER.test(line))
      [heading, columns, hasDots] = [
        lines[index - 1] ?? "",
        wordsIn(line).slice(1),
        /^· /.test(lines[index + 1] ?? ""),
      ];
    // Before Vitest 5 each row has a dot, but for the earlier run that `--compare` shows.
    if (!columns.includes("rme") || hasDots !== line.startsWith("· ")) continue;
    const words = wordsIn(line).slice(Number(hasDots));
    const first = words.findLastIndex((word) => word.startsWith("±")) - columns.indexOf("rme");
    if (first < 1 || !isNumeral(words[first])) continue;
    const textOf = (column: string) => (columns.includes(column) ? words[first + columns.indexOf(column)] : undefined);
    const row = benchmark(words.slice(0, first).join(" "), groupIn(heading), textOf);
    yield heading.startsWith("×") ? { ...row, failure: "is in a test that failed" } : row;
  }
}

const resultsOf = (group: Loose) =>
  itemsAt(group, "benchmarks").map((result) =>
    benchmark(stringIn(result, "name") ?? "", stringIn(group, "fullName") ?? "", (key) => stringIn(result, key)),
  );

/** `· reduce  51,942.82  0.0008  18.8172  0.0193 …` */
export const vitestBenchReaders: Reader[] = [
  jsonTool({
    id: "vitest-bench-json",
    owns: (object) =>
      itemsAt(object, "files").some((file) => hasKeys(nodeAt(file, "groups", "0"), "fullName", "benchmarks")),
    benchmarks: (object) => itemsAt(object, "files").flatMap((file) => itemsAt(file, "groups").flatMap(resultsOf)),
  }),
  { id: "vitest-bench", cue: / hz /, read: ({ lines }) => addressed(benchmarksIn(lines)) },
];
