// Runs the benchmarks that docs/benchmarks.md reports: all of them, or those named as arguments.
import { cpus } from "node:os";

const ALL = ["speed", "driver", "report", "noise", "cheats", "slips", "function", "function-cheats"];
const chosen = process.argv.length > 2 ? process.argv.slice(2) : ALL;
if (!chosen.every((name) => ALL.includes(name))) {
  console.error(`The benchmarks are ${ALL.join(", ")}.`);
  process.exit(2);
}

console.log(`Node ${process.version}, ${cpus().length} x ${cpus()[0]?.model}`);
for (const name of chosen) await import(`./${name}.mjs`);
