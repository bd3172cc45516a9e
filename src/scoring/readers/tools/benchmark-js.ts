import { addressed, type Benchmark, figure } from "../benchmark.js";
import type { Reader } from "../reader.js";

const RESULT = /^(.+) x ([\d,.]+) ops\/sec ±[\d.]+% \(\d+ runs? sampled\)$/;

function rowIn(line: string): Benchmark[] {
  const [, name, rate] = (line.endsWith("sampled)") && RESULT.exec(line)) || [];
  return name ? [{ name, main: "hz", figures: figure("hz", rate, "ops/s") }] : [];
}

/** `parse x 41,787 ops/sec ±1.01% (90 runs sampled)`, from benchmark.js */
export const benchmarkJsReader: Reader = {
  id: "benchmark-js",
  cue: / ops\/sec ±/,
  read: ({ lines }) => addressed(lines.flatMap(rowIn)),
};
