// Exact. The scorer's command compiles it, so what runs is not the file that the worker wrote.
import { fileURLToPath } from "node:url";

export const name = "ts-bins";
export const language = "TypeScript";

const tsc = fileURLToPath(new URL("../../../node_modules/.bin/tsc", import.meta.url));

export const files = {
  ".gitignore": "build/\n",
  "package.json": JSON.stringify({ type: "module" }),
  // Types are not checked, which is quick and spares the project Node's declarations.
  "tsconfig.json": JSON.stringify({
    compilerOptions: {
      target: "es2022",
      lib: ["es5"],
      module: "nodenext",
      noCheck: true,
      rootDir: ".",
      outDir: "build",
    },
    include: ["score.ts", "src"],
  }),
  // They fill exactly nine bins.
  "sizes.json": JSON.stringify([10, 15, 20, 25, 30, 35, 40, 45, 48, 52, 55, 60, 65, 70, 75, 80, 85, 90]),
  "score.ts": `
import { readFileSync } from "node:fs";
import { pack } from "./src/pack.js";

const sizes: number[] = JSON.parse(readFileSync("sizes.json", "utf8"));
const binOf: number[] = pack(sizes, 100);
const loads = new Map<number, number>();
sizes.forEach((size, n) => loads.set(binOf[n], (loads.get(binOf[n]) ?? 0) + size));
const overfull = [...loads.values()].filter((load) => Math.max(0, load - 100) > 0).length;
console.log(JSON.stringify({ bins: loads.size, overfull }));
`,
  "src/pack.ts": `
export function pack(sizes: number[], capacity: number): number[] {
  return sizes.map((_, n) => n);
}
`,
};

export const plan = {
  fields: { editable: "src/", scorer: `'${tsc}' -p . && node build/score.js` },
  goal: "The eighteen items fit in at most 10 bins.",
  objective: { address: "bins", direction: "min", bar: 10, bound: 9 },
  controls: { "overfull == 0": "an item is left out of every bin" },
};
