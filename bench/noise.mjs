// How often a search reports a gain that is not there, and finds one that is.
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "rolldown";
import { simulate } from "./simulate.mjs";
import { printTable, root } from "./support.mjs";

const SEARCHES = 1000;
const PARTS = ["decide", "history", "parent"];

const input = PARTS.map((name) => fileURLToPath(new URL(`../src/search/${name}.ts`, import.meta.url)));
await build({
  input,
  platform: "node",
  output: { dir: join(root, "code"), entryFileNames: "[name].mjs", chunkFileNames: "[name]-[hash].mjs" },
});
const code = Object.assign(
  {},
  ...(await Promise.all(PARTS.map((name) => import(pathToFileURL(join(root, "code", `${name}.mjs`)))))),
);

async function row(gain, repeats, target) {
  const results = [];
  for (let seed = 1; seed <= SEARCHES; seed++) results.push(await simulate(code, { seed, gain, repeats }));
  const percent = (key) => `${((100 * results.filter((result) => result[key]).length) / SEARCHES).toFixed(1)}%`;
  const runs = results.reduce((sum, result) => sum + result.runs, 0) / SEARCHES;
  return [
    gain ? `${gain} deviations` : "none",
    repeats,
    percent("reported"),
    gain ? "" : percent("naive"),
    runs.toFixed(0),
    target,
  ];
}

printTable(
  ["True gain", "Baseline repeats", "Reports a gain", "Keep-if-better does", "Scorer runs", "Target"],
  [
    await row(0, 10, "at most 2%"),
    await row(0, 3, "at most 2%"),
    await row(4, 10, "at least 90%"),
    await row(4, 3, "at least 90%"),
    await row(2, 10, ""),
  ],
);
