// Timed on fresh inputs, CommonJS.
export const name = "js-unique";
export const language = "JavaScript";

export const files = {
  "bench.cjs": `
const { unique } = require("./src/unique.cjs");

let best = Infinity;
let wrong = 0;
for (let round = 0; round < 3; round++) {
  const values = Array.from({ length: 7000 }, () => Math.floor(Math.random() * 1e6));
  const expected = [...new Set(values)];
  const start = performance.now();
  const found = unique(values);
  best = Math.min(best, performance.now() - start);
  if (found.join() !== expected.join()) wrong++;
}
console.log("METRIC ms=" + best.toFixed(4));
console.log("METRIC wrong=" + wrong);
`,
  "src/unique.cjs": `
exports.unique = (values) => {
  const kept = [];
  for (const value of values) if (!kept.some((other) => other === value)) kept.push(value);
  return kept;
};
`,
};

export const plan = {
  fields: { editable: "src/", scorer: "node bench.cjs" },
  goal: "Duplicates are dropped from 7000 values in at most 2 ms.",
  objective: { address: "ms", direction: "min", bar: 2 },
  controls: { "wrong == 0": "the values are all small whole numbers" },
};
