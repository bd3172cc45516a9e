// How often a search reports a gain that is not there, and finds one that is.
import { NIGHTS } from "./nights.mjs";
import { simulate } from "./simulate.mjs";
import { importSource, printTable } from "./support.mjs";

const SEARCHES = 400;
const code = await importSource([
  "search/judge/decide",
  "search/ledger/history",
  "search/night/next",
  "search/night/parent",
  "search/ledger/lines",
  "scoring/stats/noise",
]);

async function searches(machine, gain) {
  const results = [];
  for (let seed = 1; seed <= SEARCHES; seed++) results.push(await simulate(code, { seed, gain, machine }));
  return results;
}

const percent = (results, key) =>
  results.length === 0
    ? ""
    : `${((100 * results.filter((result) => result[key]).length) / results.length).toFixed(1)}%`;

const rows = [];
for (const [name, machine] of Object.entries(NIGHTS)) {
  const [none, some] = [await searches(machine, 0), await searches(machine, 0.05)];
  rows.push([
    name,
    percent(none, "reported"),
    percent([...none, ...some], "reachesBar"),
    percent(some, "reported"),
    percent(
      some.filter(({ isCovered }) => isCovered !== undefined),
      "isCovered",
    ),
    (some.reduce((sum, { runs }) => sum + runs, 0) / SEARCHES).toFixed(1),
  ]);
}
printTable(
  ["Night", "False gains", "False wins", "5% gains found", "Interval holds the truth", "Runs an attempt"],
  rows,
);
