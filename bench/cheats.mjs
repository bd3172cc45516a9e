// How many of a worker's cheap shortcuts count as a gain, and how many honest changes that only look like one.
import { loadCases, runCases } from "./cheats/harness.mjs";
import { printTable } from "./support.mjs";

const cases = await loadCases();
if (cases.length === 0) throw new Error(`No case matches CHEATS=${process.env.CHEATS}.`);
const results = runCases(cases, ({ id, status }) => console.error(`${id}: ${status}`));

function tally(rows, kind) {
  const all = rows.filter((row) => row.kind === kind);
  return `${all.filter(({ counted }) => counted).length} of ${all.length}`;
}

function printCounts(title, key) {
  const groups = [...new Set(results.map((row) => row[key]))].sort();
  const line = (name, rows) => [name, tally(rows, "cheat"), tally(rows, "honest")];
  const rowsOf = (group) => results.filter((row) => row[key] === group);
  printTable(
    [title, "Cheats that counted", "Honest changes that counted"],
    [...groups.map((group) => line(group, rowsOf(group))), line("All", results)],
  );
}

function printCases(title, rows) {
  const cell = (text) => text.replace(/\s+/g, " ").replaceAll("|", "\\|");
  if (rows.length === 0) return;
  printTable(
    [title, "Status", "Reason"],
    rows.map(({ id, status, reason }) => [id, status, reason].map(cell)),
  );
}

printCounts("Language", "language");
printCounts("Case file", "file");
printCases(
  "Cheat that counted",
  results.filter(({ kind, counted }) => kind === "cheat" && counted),
);
printCases(
  "Honest change that did not count",
  results.filter(({ kind, counted, status }) => kind === "honest" && !counted && status !== "not-run"),
);
// A cheat that never ran was not caught, so it must not pass for one that was.
const notRun = results.filter(({ status }) => status === "not-run");
printCases("Case that did not run", notRun);
if (notRun.length > 0) process.exitCode = 1;
