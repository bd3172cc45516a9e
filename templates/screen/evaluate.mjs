// Runs inside the containment: calls each job's function, and prints what came back.
import { readFileSync } from "node:fs";

const results = [];
for (const { source, name, calls } of JSON.parse(readFileSync(0, "utf8"))) {
  const loaded = await import(`data:text/javascript,${encodeURIComponent(source)}`).catch(() => ({}));
  const call = (args) => {
    try {
      return `gives ${JSON.stringify(loaded[name](...args))}`;
    } catch {
      return "throws";
    }
  };
  results.push(calls.map(call));
}
process.stdout.write(`\n${JSON.stringify({ results })}\n`, () => process.exit(0));
