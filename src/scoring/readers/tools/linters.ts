import type { Loose } from "../../../formats/loose-json.js";
import { addressed, type Benchmark, figure, jsonTool } from "../benchmark.js";
import { hasKeys, itemsAt, nodeAt, stringIn } from "../nodes.js";
import type { Reader } from "../reader.js";

/** A file that cannot be parsed has one error in place of all its others, which would pass for a gain. */
const UNPARSED = {
  ruff: /^(\S+:\d+:\d+: )?(invalid-syntax|E999|SyntaxError)\b/m,
  mypy: /errors prevented further checking/,
  eslint: /\berror +Parsing error: /,
  tsc: /\berror TS1(00\d|1[0-4]\d|16[01]):/,
};

const counted = (name: string, counts: Record<string, string | number>, isUnparsed: boolean): Benchmark => ({
  name,
  main: Object.keys(counts)[0],
  figures: Object.entries(counts).flatMap(([label, count]) => figure(label, `${count}`)),
  failure: isUnparsed ? "stopped at a syntax error, so its count is too low" : undefined,
});

function* countsIn(lines: readonly string[], text: string): Generator<Benchmark> {
  const of = (name: keyof typeof UNPARSED, counts: Record<string, string | number>) =>
    counted(name, counts, UNPARSED[name].test(text));
  const typeErrors = lines.filter((line) => /^(\S.*(\): | - ))?error TS\d+: /.test(line)).length;
  // Only `--extendedDiagnostics` shows that tsc ran and found nothing.
  const isTsc = typeErrors > 0 || lines.some((line) => /^(Check time|Instantiations): +\d/.test(line));
  if (isTsc) yield of("tsc", { errors: typeErrors });
  for (const line of lines) {
    const [, found, rest] = /^Found (\d+) errors?(\.| in \d+ files? \(.*\))$/.exec(line) ?? [];
    const [, problems, errors = 0, warnings = 0] =
      /^✖ (\d+) problems? \((\d+) errors?, (\d+) warnings?\)$/.exec(line) ?? [];
    if (found && rest !== ".") yield of("mypy", { errors: found });
    else if (found && !isTsc) yield of("ruff", { errors: found });
    else if (line === "All checks passed!") yield of("ruff", { errors: 0 });
    else if (line.startsWith("Success: no issues found in ")) yield of("mypy", { errors: 0 });
    else if (problems) yield of("eslint", { problems, errors, warnings });
  }
}

function eslintTotals(report: Loose): Benchmark[] {
  const sum = (key: string) => itemsAt(report).reduce((total, file) => total + Number(stringIn(file, key) ?? 0), 0);
  const [errors, warnings] = [sum("errorCount"), sum("warningCount")];
  return [counted("eslint", { problems: errors + warnings, errors, warnings }, sum("fatalErrorCount") > 0)];
}

/** How many faults ruff, mypy, ESLint and tsc found */
export const linterReaders: Reader[] = [
  jsonTool({
    id: "linter-json",
    owns: (object) => hasKeys(nodeAt(object, "0"), "filePath", "errorCount", "warningCount"),
    benchmarks: eslintTotals,
  }),
  {
    id: "linter",
    cue: /Found \d+ error|All checks passed!|no issues found|✖ \d|error TS\d|Check time: /,
    // The places of faults, and the code that is quoted beside them.
    sideEffects: /\.(pyi?|ipynb|[cm]?[jt]sx?)$|^(score|help|Found_.*)$/,
    read: ({ lines, text }) => addressed(countsIn(lines, text)),
  },
];
