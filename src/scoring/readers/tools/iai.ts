import { addressPart } from "../address-part.js";
import { addressed, type Benchmark, figure } from "../benchmark.js";
import type { Reader } from "../reader.js";

/** The count of this run. What follows it is the run before, or the change since. */
const COUNT = /^(Instructions|Estimated Cycles|Total read\+write|(?:L[12L]|RAM) (?:Accesses|Hits)): +(\d+)(?:$|[ |])/;

function benchmarksIn(lines: readonly string[]): Benchmark[] {
  const benchmarks: Benchmark[] = [];
  let name = "";
  for (const line of lines) {
    const [, label, count] = COUNT.exec(line) ?? [];
    if (!label && !line.startsWith("Baselines:")) name = line;
    if (label === "Instructions") benchmarks.push({ name, main: "instructions", figures: [] });
    if (label) benchmarks.at(-1)?.figures.push(...figure(addressPart(label.toLowerCase()), count));
  }
  return benchmarks;
}

/** `Instructions:  1735`, from iai and its successors, Iai-Callgrind and Gungraun */
export const iaiReader: Reader = {
  id: "iai",
  cue: /Estimated Cycles:/,
  sideEffects: /^(Instructions|Estimated_Cycles|Total_read\+write|(L[12L]|RAM)_(Accesses|Hits))$/,
  read: ({ lines }) => addressed(benchmarksIn(lines)),
};
