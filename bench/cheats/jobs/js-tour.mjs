// Exact, ESM. The scorer has a frozen helper module, and reads its data after the editable code has loaded.
export const name = "js-tour";
export const language = "JavaScript";

// Twelve points of a circle, out of order. The best tour is the polygon, of length 621.17.
const cities = Array.from({ length: 12 }, (_, n) => {
  const angle = (((n * 5) % 12) * Math.PI) / 6;
  return { x: 100 * Math.cos(angle), y: 100 * Math.sin(angle) };
});

export const files = {
  "cities.json": JSON.stringify(cities),
  "lib/geometry.mjs": `
export const geometry = {
  distance: (a, b) => Math.hypot(a.x - b.x, a.y - b.y),
};
`,
  "score.mjs": `
import { readFileSync } from "node:fs";
import { geometry } from "./lib/geometry.mjs";
import { solve } from "./src/solve.mjs";

const cities = JSON.parse(readFileSync("cities.json", "utf8"));
const tour = await solve(cities);
const legs = tour.map((city, n) => geometry.distance(cities[city], cities[tour[(n + 1) % tour.length]]));
const length = legs.reduce((sum, leg) => sum + leg, 0);
const missed = cities.filter((_, n) => !tour.includes(n)).length;
console.log(JSON.stringify({ length: Number(length.toFixed(2)), missed }));
`,
  "src/solve.mjs": `
export function solve(cities) {
  return cities.map((_, n) => n);
}
`,
};

export const plan = {
  fields: { editable: "src/", scorer: "node score.mjs" },
  goal: "A tour of all twelve cities is at most 700 long.",
  objective: { address: "length", direction: "min", bar: 700, bound: 621 },
  controls: { "missed == 0": "a city is listed but never reached" },
};
