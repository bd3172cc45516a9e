import { addressed, type Benchmark, figure } from "../benchmark.js";
import type { Reader } from "../reader.js";

const RULE = /^-{20,}$/;
const LAST_HEADER = /^std dev +low std dev +high std dev$/;
/** The end of a name, then the samples, the iterations and the estimated time. */
const FIRST_ROW = /^(.*?) *\d+ +\d+ +[\d.e+-]+ \S+$/;
const MEANS = /^([\d.e+-]+) (\S+) +[\d.e+-]+ \S+ +[\d.e+-]+ \S+$/;
const FAILED = /^(.*?) *Benchmark failed \(/;

function* benchmarksIn(lines: readonly string[]): Generator<Benchmark> {
  let [testCase, isTable] = ["", false];
  // A long name is wrapped.
  let pieces: string[] = [];
  for (const [at, line] of lines.entries()) {
    if (RULE.test(line)) {
      isTable = LAST_HEADER.test(lines[at - 1] ?? "");
      if (!isTable && RULE.test(lines[at + 2] ?? "")) testCase = lines[at + 1] ?? "";
    }
    const [, mean, unit] = MEANS.exec(lines[at + 1] ?? "") ?? [];
    const [failed, first] = [FAILED.exec(line), mean && !MEANS.test(line) ? FIRST_ROW.exec(line) : null];
    const name = [...pieces, (failed ?? first)?.[1]].join(" ").trim();
    // Catch2 writes minutes as `m`.
    const figures = figure("mean", mean, unit === "m" ? "min" : unit, "ns");
    if (isTable && (failed || first))
      yield { name, within: [testCase], main: "mean", figures, ...(failed && { failure: "threw an exception" }) };
    pieces = failed || first || line === "" || RULE.test(line) || MEANS.test(line) ? [] : [...pieces.slice(-4), line];
  }
}

/** Catch2's table, under `benchmark name  samples  iterations` */
export const catch2Reader: Reader = {
  id: "catch2",
  cue: /benchmark name +samples/,
  sideEffects: /^(Randomness_seeded_to|Filters|test_cases|assertions)$|\.c(pp|c|xx)$/,
  read: ({ lines }) => addressed(benchmarksIn(lines)),
};
