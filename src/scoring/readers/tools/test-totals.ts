import type { Loose } from "../../../formats/loose-json.js";
import { addressed, type Figure, figure } from "../benchmark.js";
import { hasKeys, itemsAt, stringIn } from "../nodes.js";
import type { Reader } from "../reader.js";
import { goEventLines } from "./go-events.js";

/** What one runner counted, by its own words. */
type Summary = [word: string, count: number][];

const OUTCOMES = {
  passed: /^(pass|passed|xpassed)$/,
  failed: /^(fail|failed|errors?|cancelled)$/,
  skipped: /^(skip|skipped|todo|ignored|xfailed|expected)$/,
};

const SUMMARY_LINES = [
  /^(=+ )?(no tests ran|\d+ [a-z ]+(, \d+ [a-z ]+)*) in [\d.]+s( \([\d:]+\))?( =+)?$/, // pytest
  /^Tests +\d+ [a-z].* \(\d+\)$/, // Vitest
  /^Tests: +(\d+ [a-z]+, )*\d+ total$/, // Jest
  /^test result: \w+\. \d+ passed; /, // libtest
];
const TAP_TOTAL = /^[#ℹ] (tests|pass|fail|cancelled|skipped|skip|todo) +(\d+)$/;

const isOutcome = ([word]: Summary[number]) => Object.values(OUTCOMES).some((pattern) => pattern.test(word));

function summaryLines(lines: readonly string[]): Summary[] {
  return lines.flatMap((line) => {
    if (!SUMMARY_LINES.some((pattern) => pattern.test(line))) return [];
    const counts: Summary = [...line.matchAll(/\b(\d+) ([a-z]+)/g)].map(([, n, word = ""]) => [word, Number(n)]);
    return counts.some(isOutcome) || line.includes("no tests ran") ? [counts] : [];
  });
}

/** TAP's own totals, or else a count of its `ok` lines. One that opens a brace is a suite. */
function tap(lines: readonly string[]): Summary[] {
  const summaries: Summary[] = [];
  for (const line of lines) {
    const [, word, count] = TAP_TOTAL.exec(line) ?? [];
    if (word === "tests") summaries.push([]);
    else if (word) summaries.at(-1)?.push([word, Number(count)]);
  }
  const totals = summaries.filter((summary) => summary.length > 0);
  if (totals.length > 0 || !lines.some((line) => /^1\.\.\d+$/.test(line))) return totals;
  const points = lines.filter((line) => /^(not )?ok( |$)(?! *\t)/.test(line) && !line.endsWith("{"));
  const outcome = (line: string) => (/# (skip|todo)/i.test(line) ? "skip" : line.startsWith("ok") ? "pass" : "fail");
  return points.length > 0 ? [points.map((line) => [outcome(line), 1])] : [];
}

/** Only with `-v` or `-json` does Go name the tests that passed. */
function goTests(lines: readonly string[]): Summary[] {
  if (!lines.some((line) => /^=== RUN +(Test|Example|Fuzz)/.test(line))) return [];
  const verdicts = lines.flatMap((line) => /^--- (PASS|FAIL|SKIP): (?:Test|Example|Fuzz)/.exec(line)?.[1] ?? []);
  return [verdicts.map((verdict) => [verdict.toLowerCase(), 1])];
}

const JEST_KEYS = { pass: "numPassedTests", fail: "numFailedTests", skip: "numPendingTests", todo: "numTodoTests" };
const isJestReport = (object: Loose) => hasKeys(object, "numTotalTests", JEST_KEYS.pass, JEST_KEYS.fail);
const jestSummary = (report: Loose): Summary =>
  Object.entries(JEST_KEYS).map(([word, key]) => [word, Number(stringIn(report, key) ?? 0)]);

const UNKNOWN: Figure = ["failed", { problem: "a test file did not load, so its tests were not counted" }];
const UNLOADED = /Failed Suites \d|● Test suite failed to run|^ *❯ .*\(0 test\)|^FAIL\t.*\[(build|setup) failed\]/m;

/** Whether a file failed with no test of its own to show for it. */
function hasUnloadedFile(text: string): boolean {
  const failed = (pattern: RegExp) => Number(pattern.exec(text)?.[1] ?? 0);
  return (
    UNLOADED.test(text) || failed(/^ *Test (?:Files|Suites:) +(\d+) failed/m) > failed(/^ *Tests:? +(\d+) failed/m)
  );
}

const hasUnloadedResult = (report: Loose) =>
  itemsAt(report, "testResults").some(
    (file) => stringIn(file, "status") === "failed" && itemsAt(file, "assertionResults").length === 0,
  );

/** Summaries add up. Their number has to stay the same, so that one which the code itself prints is no gain. */
function totals(summaries: readonly Summary[], isUnloaded: boolean) {
  if (summaries.length === 0) return [];
  const counts = summaries.flat();
  const figures = Object.entries(OUTCOMES).flatMap(([label, pattern]) =>
    isUnloaded && label === "failed"
      ? [UNKNOWN]
      : figure(label, `${counts.reduce((sum, [word, count]) => sum + (pattern.test(word) ? count : 0), 0)}`),
  );
  const note = summaries.length > 1 ? `${summaries.length} summaries` : undefined;
  return addressed([{ name: "tests", figures, note }]);
}

/** How many tests passed, failed and were skipped, from TAP, `node --test`, pytest, Vitest, Jest, Go and Cargo */
export const testTotalsReaders: Reader[] = [
  {
    id: "tests-json",
    owns: isJestReport,
    read({ owned }) {
      const [reports, events] = [[...owned].filter(isJestReport), goEventLines(owned)];
      const isUnloaded = reports.some(hasUnloadedResult) || hasUnloadedFile(events.join("\n"));
      return totals([...reports.map(jestSummary), ...goTests(events)], isUnloaded);
    },
  },
  {
    id: "tests",
    cue: / in \d|Tests|test result|[#ℹ] tests|1\.\.\d|=== RUN/,
    sideEffects: /^(duration_ms|Tests|Test_Suites|Snapshots|Start_at_\d+)$|_test\.go$/,
    read: ({ lines, text }) =>
      totals([...summaryLines(lines), ...tap(lines), ...goTests(lines)], hasUnloadedFile(text)),
  },
];
