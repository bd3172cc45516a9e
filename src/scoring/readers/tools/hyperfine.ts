import { addressed, type Benchmark, figure, jsonTool } from "../benchmark.js";
import { hasKeys, itemsAt, nodeAt, stringIn } from "../nodes.js";
import { EXITED_BADLY, ownFailure } from "../own-failure.js";
import type { Printed, Reader } from "../reader.js";

const HEADING = /^Benchmark #?\d+: (.+)$/;
const TIME = /(?<![\d.])([\d.]+) ([nµμum]?s)\b/g;

/** How each line of results starts, and the times on it. */
const ROWS: [start: string, labels: string[]][] = [
  ["Time (mean ± σ):", ["mean", "stddev", "user", "system"]],
  ["Time (abs ≡):", ["mean", "user", "system"]],
  ["Range (min … max):", ["min", "max"]],
];

function benchmarksIn({ lines, errorLines }: Printed): Benchmark[] {
  // The warning is on stderr, where it does not say which command it is about.
  const warns = (line: string) => line.startsWith("Warning: Ignoring non-zero exit code");
  const failure = errorLines.some(warns) || lines.some(warns) ? EXITED_BADLY : undefined;
  const benchmarks: Benchmark[] = [];
  let name: string | undefined;
  for (const line of lines) {
    name = HEADING.exec(line)?.[1] ?? name;
    const labels = name && ROWS.find(([start]) => line.startsWith(start))?.[1];
    if (!name || !labels) continue;
    const times = [...line.matchAll(TIME)];
    const figures = labels.flatMap((label, index) => figure(label, times[index]?.[1], times[index]?.[2], "s"));
    benchmarks.push({ name, main: "mean", figures, failure });
  }
  return benchmarks;
}

/** `Time (mean ± σ):  58.9 ms ± 3.9 ms`, under the command's name */
export const hyperfineReaders: Reader[] = [
  jsonTool({
    id: "hyperfine-json",
    owns: (object) => hasKeys(nodeAt(object, "results", "0"), "command", "mean", "user", "system"),
    benchmarks: (object) =>
      itemsAt(object, "results").map((result) => ({
        name: stringIn(result, "command") ?? "",
        main: "mean",
        failure: ownFailure(result),
        figures: ["mean", "median", "min", "max", "user", "system", "stddev"]
          // A single run has no deviation.
          .filter((key) => stringIn(result, key) !== "null")
          .flatMap((key) => figure(key, stringIn(result, key), "s")),
      })),
  }),
  {
    id: "hyperfine",
    cue: /Time \(/,
    sideEffects: /^(Time_\(|Range_\(|Benchmark_#?\d)|_\(\w+$/,
    read: (printed) => addressed(benchmarksIn(printed)),
  },
];
