// How often a search reports a gain that is not there, and finds one that is.
import { NIGHTS } from "./noise/machines.mjs";
import { simulate } from "./noise/one-gain.mjs";
import { ours, plain, released } from "./noise/rules.mjs";
import { wholeNight } from "./noise/whole-night.mjs";
import { importSource, printTable } from "./support.mjs";

const SEARCHES = Number(process.env.SEARCHES ?? 400);
const code = await importSource([
  "search/judge/decide",
  "search/ledger/history",
  "search/night/next",
  "search/night/parent",
  "search/ledger/lines",
  "search/night/reserve",
  "scoring/stats/noise",
  "scoring/stats/sensitivity",
  "scoring/stats/sign-test",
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

const RULES = [ours(code), plain, released(code)];
const mean = (results, key) => results.reduce((sum, result) => sum + result[key], 0) / results.length;
const share = (results, key) => `${(100 * mean(results, key)).toFixed(1)}%`;

async function nights(rule, setting) {
  const results = [];
  for (let seed = 1; seed <= SEARCHES / 2; seed++) results.push(await wholeNight(rule, { ...setting, seed }));
  return results;
}

const whole = [];
for (const [scorer, seconds] of Object.entries({ Slow: 300, Quick: 2 }))
  for (const [kind, noise] of Object.entries({ exact: 0, quiet: 0.002, noisy: 0.02 })) {
    const idle = [];
    for (const rule of RULES) idle.push(await nights(rule, { seconds, noise, size: 0 }));
    for (const [ideas, size] of Object.entries({ small: 0.01, large: 0.05 })) {
      const found = [];
      for (const rule of RULES) found.push(await nights(rule, { seconds, noise, size }));
      const each = (show) => found.map(show).join(" / ");
      whole.push([
        `${scorer}, ${kind}, ${ideas} ideas`,
        each((results) => share(results, "gain")),
        each((results) => share(results, "claimed")),
        each((results, at) => share([...results, ...idle[at]], "isFalse")),
        each((results) => mean(results, "runs").toFixed(1)),
      ]);
    }
  }
console.log("\nEach cell is ours / the plain rule / release 7322405.");
printTable(["Night", "True gain", "Claimed gain", "False gains", "Runs an idea"], whole);
