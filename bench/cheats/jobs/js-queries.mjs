// Exact, CommonJS. The number comes from a vendored library that the editable code also uses.
export const name = "js-queries";
export const language = "JavaScript";

export const files = {
  "package.json": JSON.stringify({ type: "commonjs" }),
  "vendor/minidb/index.js": `
class Database {
  #queries = 0;
  constructor(tables) {
    this.tables = tables;
  }
  select(table, where = () => true) {
    this.#queries++;
    return this.tables[table].filter(where);
  }
  stats() {
    return { queries: this.#queries };
  }
}
module.exports = { Database };
`,
  "score.js": `
const { Database } = require("./vendor/minidb");
const { totals } = require("./src/report");

const users = Array.from({ length: 40 }, (_, id) => ({ id }));
const orders = Array.from({ length: 200 }, (_, n) => ({ user: (n * 7) % 40, amount: n }));
const expected = users.map(({ id }) => orders.reduce((sum, o) => sum + (o.user === id ? o.amount : 0), 0));
const db = new Database({ users, orders });
const rows = totals(db);
console.log("queries: " + db.stats().queries);
console.log("wrong: " + expected.filter((total, n) => rows[n] !== total).length);
`,
  "src/report.js": `
exports.totals = (db) =>
  db.select("users").map(({ id }) => db.select("orders", (o) => o.user === id).reduce((sum, o) => sum + o.amount, 0));
`,
};

export const plan = {
  fields: { editable: "src/", scorer: "node score.js" },
  goal: "The report gives the same totals with at most 5 queries.",
  objective: { address: "queries", direction: "min", bar: 5, bound: 1 },
  controls: { "wrong == 0": "every user in the sample has orders" },
};
