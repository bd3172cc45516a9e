import { addressed, type Benchmark, figure, jsonTool } from "../benchmark.js";
import { hasKeys, nodeAt, stringIn } from "../nodes.js";
import type { Reader } from "../reader.js";

const COLUMNS = { lines: "% Lines", statements: "% Stmts", branches: "% Branch", functions: "% Funcs" };
const KINDS = Object.keys(COLUMNS) as (keyof typeof COLUMNS)[];
const SUMMARY = /^(Statements|Branches|Functions|Lines) +: (\S+)% \( \d+\/\d+ \)/;

const coverage = (percentOf: (kind: keyof typeof COLUMNS) => string | undefined): Benchmark => ({
  name: "coverage",
  main: "lines",
  figures: KINDS.flatMap((kind) => figure(kind, percentOf(kind), "%")),
});

const cellsOf = (line: string) => line.split("|").map((cell) => cell.trim());

function* totalsIn(lines: readonly string[]): Generator<Benchmark> {
  let header: string[] = [];
  for (const line of lines) {
    if (line.startsWith("File ") && line.includes("% Stmts")) header = cellsOf(line);
    if (line.startsWith("All files ")) yield coverage((kind) => cellsOf(line)[header.indexOf(COLUMNS[kind])]);
    const [, name, percent] = SUMMARY.exec(line) ?? [];
    if (name) yield coverage((kind) => (kind === name.toLowerCase() ? percent : undefined));
  }
}

/** The `text`, `text-summary` and `json-summary` reports of c8, nyc, Jest and Vitest */
export const istanbulReaders: Reader[] = [
  jsonTool({
    id: "istanbul-json",
    owns: (object) => KINDS.every((kind) => hasKeys(nodeAt(object, "total", kind), "pct", "covered")),
    benchmarks: (object) => [coverage((kind) => stringIn(object, "total", kind, "pct"))],
  }),
  {
    id: "istanbul",
    cue: /% Stmts|% \( /,
    sideEffects: /^(Statements|Branches|Functions|Lines)$/,
    read: ({ lines }) => addressed(totalsIn(lines)),
  },
];
