import type { Loose } from "../../../formats/loose-json.js";
import { addressed, type Benchmark, type Figure, figure, jsonTool } from "../benchmark.js";
import { hasKeys, itemsAt, stringIn } from "../nodes.js";
import type { Reader } from "../reader.js";

/** Its sizes are counted in 1,024s. */
const SIZES: Record<string, string> = { KB: "KiB", MB: "MiB", GB: "GiB" };

const cellsIn = (line: string) =>
  line
    .split("|")
    .slice(1, -1)
    .map((cell) => cell.replaceAll("**", "").trim());

function figureIn(label: string, cell: string | undefined, to: string): Figure[] {
  const [text, unit = ""] = cell === "-" ? ["0", to] : (cell?.split(" ") ?? []);
  return unit ? figure(label, text, SIZES[unit] ?? unit, to) : [];
}

function* rowsIn(lines: readonly string[]): Generator<Benchmark> {
  let columns: string[] = [];
  for (const cells of lines.map(cellsIn)) {
    const cellAt = (name: string) => cells[columns.indexOf(name)];
    if (cells.includes("Method") && cells.includes("Mean")) columns = cells;
    else if (cells.length !== columns.length) columns = [];
    else if (/^[^-:]/.test(cellAt("Method") ?? "")) {
      const settings = columns.slice(columns.indexOf("Method") + 1, columns.indexOf("Mean"));
      yield {
        name: [cellAt("Method"), ...settings.map((name) => `${name}=${cellAt(name)}`)].join("/"),
        within: [cellAt("Type") ?? []].flat(),
        main: "mean",
        figures: [
          ...figureIn("mean", cellAt("Mean"), "ns"),
          ...figureIn("median", cellAt("Median"), "ns"),
          ...figureIn("allocated", cellAt("Allocated"), "B"),
        ],
        failure: cellAt("Mean") === "NA" ? "failed" : undefined,
      };
    }
  }
}

const resultOf = (result: Loose): Benchmark => ({
  name: [stringIn(result, "Method"), stringIn(result, "Parameters")].filter(Boolean).join("/"),
  within: ["Namespace", "Type"].flatMap((key) => stringIn(result, key) ?? []),
  main: "mean",
  figures: [
    ...figure("mean", stringIn(result, "Statistics", "Mean"), "ns"),
    ...figure("median", stringIn(result, "Statistics", "Median"), "ns"),
    ...figure("allocated", stringIn(result, "Memory", "BytesAllocatedPerOperation"), "B"),
  ],
  failure: stringIn(result, "Statistics", "Mean") === undefined ? "failed" : undefined,
});

const resultsIn = (object: Loose) =>
  itemsAt(object, "Benchmarks").filter((item) => hasKeys(item, "Method", "Statistics"));

/** BenchmarkDotNet's summary table, and its JSON report */
export const benchmarkDotNetReaders: Reader[] = [
  jsonTool({
    id: "benchmark-dotnet-json",
    owns: (object) => resultsIn(object).length > 0,
    benchmarks: (object) => resultsIn(object).map(resultOf),
  }),
  {
    id: "benchmark-dotnet",
    cue: /\| +Mean +\|/,
    sideEffects:
      /^(Workload|Overhead)\w*_\d+$|^(Mean|Min|IQR|Skewness|Job|Run_time|Global_total_time|\w*Count|\d+_\w+)$/,
    read: ({ lines }) => addressed(rowsIn(lines)),
  },
];
