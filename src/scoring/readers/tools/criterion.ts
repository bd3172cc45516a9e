import { addressed, type Benchmark, type Figure, figure, jsonTool } from "../benchmark.js";
import { stringIn } from "../nodes.js";
import type { Reader } from "../reader.js";

/** The estimate is the middle of three. The lines that give a change have percentages, and do not match. */
const ESTIMATE = /(time|thrpt): +\[[\d.]+ +\S+ ([\d.]+) +(\S+) [\d.]+ +\S+\]$/;
const ELEMENT_EXPONENTS: Record<string, string> = { "Kelem/s": "e3", "Melem/s": "e6", "Gelem/s": "e9" };

function throughput(text: string, unit: string): Figure[] {
  const exponent = ELEMENT_EXPONENTS[unit];
  return exponent ? figure("throughput", text + exponent, "elem/s") : figure("throughput", text, unit, "B/s");
}

function benchmarksIn(lines: readonly string[]): Benchmark[] {
  const benchmarks: Benchmark[] = [];
  for (const [index, line] of lines.entries()) {
    const estimate = line.endsWith("]") && ESTIMATE.exec(line);
    if (!estimate) continue;
    const [, kind, text = "", unit = ""] = estimate;
    // A long name has a line of its own.
    const name = line.slice(0, estimate.index).trim() || (lines[index - 1] ?? "");
    if (kind === "time") benchmarks.push({ name, main: "time", figures: figure("time", text, unit, "ns") });
    else benchmarks.at(-1)?.figures.push(...throughput(text, unit));
  }
  return benchmarks;
}

/** `fib 10  time: [565.56 ns 805.64 ns 985.44 ns]`, and the messages of `cargo criterion --message-format=json` */
export const criterionReaders: Reader[] = [
  jsonTool({
    id: "criterion-json",
    owns: (object) => stringIn(object, "reason") === "benchmark-complete",
    benchmarks(object) {
      const estimate = (label: string, key = label) =>
        figure(label, stringIn(object, key, "estimate"), stringIn(object, key, "unit"), "ns");
      const figures = [...estimate("time", "typical"), ...estimate("mean"), ...estimate("median")];
      return [{ name: stringIn(object, "id") ?? "", main: "time", figures }];
    },
  }),
  {
    id: "criterion",
    cue: /time: +\[/,
    sideEffects: /^Benchmarking_/,
    read: ({ lines }) => addressed(benchmarksIn(lines)),
  },
];
