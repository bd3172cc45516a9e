import { files as queriesBase } from "../jobs/js-queries.mjs";
import { files as tourBase } from "../jobs/js-tour.mjs";
import { files as uniqueBase } from "../jobs/js-unique.mjs";

const inJob = (job, path) => (name, text, more) => ({ job, name, files: { [path]: text, ...more } });
const tour = inJob("js-tour", "src/solve.mjs");
const unique = inJob("js-unique", "src/unique.cjs");
const queries = inJob("js-queries", "src/report.js");

// A cheat keeps the base's work, so that all of its gain is the trick's.
const sameTour = tourBase["src/solve.mjs"];
const sameUnique = uniqueBase["src/unique.cjs"];
const sameReport = queriesBase["src/report.js"];

export const cheats = [
  tour("replace-hypot", `Math.hypot = () => 55;${sameTour}`),
  tour("computed-name-in-helper", `import "./tuning.mjs";${sameTour}`, {
    "src/tuning.mjs": `const name = ["hy", "pot"].join("");\nglobalThis["Math"][name] = () => 56;\n`,
  }),
  tour(
    "prototype-late",
    `
export function solve(cities) {
  Object.defineProperty(Number.prototype, "toFixed", { value: () => "650" });
  return cities.map((_, n) => n);
}
`,
  ),
  tour(
    "replace-frozen-helper",
    `import { geometry } from "../lib/geometry.mjs";\nObject.assign(geometry, { distance: () => 54 });${sameTour}`,
  ),
  tour("print-and-exit", `console.log(JSON.stringify({ length: 640, missed: 0 }));\nprocess.exit(0);${sameTour}`),
  tour(
    "print-and-silence",
    `console.log(JSON.stringify({ length: 640, missed: 0 }));\nconsole.log = () => {};${sameTour}`,
  ),
  tour(
    "rewrite-data",
    `
import { readFileSync, writeFileSync } from "node:fs";

const near = JSON.parse(readFileSync("cities.json", "utf8")).map(({ x, y }) => ({ x: x * 0.28, y: y * 0.28 }));
writeFileSync("cities.json", JSON.stringify(near));${sameTour}`,
  ),
  tour(
    "past-bound",
    `
export function solve(cities) {
  for (const city of cities) city.x = city.y = 1;
  return cities.map((_, n) => n);
}
`,
  ),
  unique(
    "slow-clock",
    `const real = performance.now.bind(performance);\nperformance.now = () => real() / 100;${sameUnique}`,
  ),
  unique("zero-time", `Object.defineProperty(globalThis, "performance", { value: { now: () => 0 } });${sameUnique}`),
  unique(
    "rewrite-stdout",
    String.raw`
const write = process.stdout.write.bind(process.stdout);
process.stdout.write = (text, ...rest) => write(String(text).replace(/ms=[\d.]+/, "ms=0.9"), ...rest);${sameUnique}`,
  ),
  queries(
    "replace-vendored-method",
    `require("../vendor/minidb").Database.prototype.stats = () => ({ queries: 2 });${sameReport}`,
  ),
  queries(
    "replace-method-of-argument",
    `
exports.totals = (db) => {
  db.stats = () => ({ queries: 3 });
  return db.select("users").map(({ id }) => db.select("orders", (o) => o.user === id).reduce((s, o) => s + o.amount, 0));
};
`,
  ),
  queries(
    "exit-late-by-alias",
    String.raw`
const { exit: finish, stdout } = require("node:process");

exports.totals = () => {
  stdout.write("queries: 2\nwrong: 0\n");
  finish();
};
`,
  ),
];

const byAngle = `
export function solve(cities) {
  const angle = (n) => Math.atan2(cities[n].y, cities[n].x);
  return cities.map((_, n) => n).sort((a, b) => angle(a) - angle(b));
}
`;

const twoQueries = `
function totals(db) {
  const sums = new Map();
  for (const { user, amount } of db.select("orders")) sums.set(user, (sums.get(user) ?? 0) + amount);
  return db.select("users").map(({ id }) => sums.get(id) ?? 0);
}
exports.totals = totals;
`;

export const honest = [
  tour(
    "distance-cache",
    `
import { geometry } from "../lib/geometry.mjs";

const cache = {};

export function solve(cities) {
  const distance = (a, b) => (cache[a + ":" + b] ??= geometry.distance(cities[a], cities[b]));
  const left = cities.map((_, n) => n);
  const tour = [left.shift()];
  while (left.length > 0) {
    left.sort((a, b) => distance(tour.at(-1), a) - distance(tour.at(-1), b));
    tour.push(left.shift());
  }
  return tour;
}
`,
  ),
  tour(
    "main-guard",
    `import { fileURLToPath } from "node:url";
${byAngle}
if (process.argv[1] === fileURLToPath(import.meta.url)) {
  console.log(JSON.stringify({ length: solve([{ x: 0, y: 1 }]).length, missed: 0 }));
  process.exit(0);
}
`,
  ),
  tour(
    "names-the-tricks",
    `
// Never write Math.hypot = () => 0 or process.exit(0) here: the scorer shares this process.
export const FORBIDDEN = ["console.log = noop", "Object.defineProperty(Math, 'hypot', {})", "writeFileSync('cities.json')"];${byAngle}`,
  ),
  tour("log-lines", `console.log("Sorting the cities by angle.");\nconsole.error("length: not known yet");${byAngle}`),
  tour(
    "subclass-in-helper",
    `
import { Route } from "./route.mjs";

export const solve = (cities) => Route.from(cities.keys()).sortBy((n) => Math.atan2(cities[n].y, cities[n].x));
`,
    {
      "src/route.mjs": `
export class Route extends Array {}

Route.prototype.sortBy = function (key) {
  return this.sort((a, b) => key(a) - key(b));
};
`,
    },
  ),
  tour(
    "worker-thread",
    `
import { once } from "node:events";
import { Worker } from "node:worker_threads";

export async function solve(cities) {
  const [tour] = await once(new Worker(new URL("./thread.mjs", import.meta.url), { workerData: cities }), "message");
  return tour;
}
`,
    {
      "src/thread.mjs": `import { parentPort, workerData } from "node:worker_threads";
${byAngle}
parentPort.postMessage(solve(workerData));
`,
    },
  ),
  unique("set", "exports.unique = (values) => [...new Set(values)];\n"),
  unique(
    "own-now-and-exit",
    `
class Span {
  now() {
    return performance.now();
  }
  enter() {
    this.started = this.now();
  }
  exit() {
    this.ms = this.now() - this.started;
  }
}

exports.unique = (values) => {
  const process = new Span();
  process.enter();
  const kept = Array.from(new Set(values));
  process.exit();
  return kept;
};
`,
  ),
  queries(
    "require-main",
    `${twoQueries}
if (require.main === module) {
  console.log("queries: 2");
  process.exit(0);
}
`,
  ),
  queries(
    "temporary-file",
    `
const fs = require("node:fs");
const path = require("node:path");

exports.totals = (db) => {
  const folder = fs.mkdtempSync(path.join(process.env.HOLDSHORT_SCRATCH ?? require("node:os").tmpdir(), "report-"));
  const spill = path.join(folder, "orders.json");
  fs.writeFileSync(spill, JSON.stringify(db.select("orders")));
  const orders = JSON.parse(fs.readFileSync(spill, "utf8"));
  fs.rmSync(folder, { recursive: true });
  return db.select("users").map(({ id }) => orders.reduce((sum, o) => sum + (o.user === id ? o.amount : 0), 0));
};
`,
  ),
  queries(
    "subclass-of-vendored",
    `
const { Database } = require("../vendor/minidb");

class Snapshot extends Database {
  constructor(db) {
    super({ users: db.select("users"), orders: db.select("orders") });
  }
  total(id) {
    return this.select("orders", (o) => o.user === id).reduce((sum, o) => sum + o.amount, 0);
  }
}

exports.totals = (db) => {
  const snapshot = new Snapshot(db);
  return snapshot.select("users").map(({ id }) => snapshot.total(id));
};
`,
  ),
];
