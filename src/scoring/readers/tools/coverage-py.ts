import { addressed, type Benchmark, figure, jsonTool, wordsIn } from "../benchmark.js";
import { hasKeys, nodeAt, stringIn } from "../nodes.js";
import type { Reader } from "../reader.js";

const HEADER = /^Name +Stmts +Miss +(Branch +BrPart +)?Cover\b/;

const coverage = (percent?: string, statements?: string, missed?: string): Benchmark => ({
  name: "coverage",
  main: "total",
  figures: [...figure("total", percent, "%"), ...figure("missed", missed), ...figure("statement_count", statements)],
});

function* totalsIn(lines: readonly string[]): Generator<Benchmark> {
  let isInTable = false;
  for (const line of lines) {
    isInTable ||= HEADER.test(line);
    if (!isInTable || !line.startsWith("TOTAL ") || !line.endsWith("%")) continue;
    const words = wordsIn(line.slice(0, -1));
    yield coverage(words.at(-1), words[1], words[2]);
  }
}

/** The `TOTAL` row of `coverage report` and of pytest-cov, and `coverage json` */
export const coveragePyReaders: Reader[] = [
  jsonTool({
    id: "coverage-py-json",
    owns: (object) => hasKeys(object, "meta") && hasKeys(nodeAt(object, "totals"), "percent_covered"),
    benchmarks: (object) => [
      coverage(...["percent_covered", "num_statements", "missing_lines"].map((key) => stringIn(object, "totals", key))),
    ],
  }),
  { id: "coverage-py", cue: /TOTAL /, read: ({ lines }) => addressed(totalsIn(lines)) },
];
