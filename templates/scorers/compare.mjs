// A comparison to adapt. It reads one JSON value a line, and prints one line for each: what the code did with it.
// In the plan:   compare: node compare.mjs
//                samples: samples.jsonl      (10 to 40 real inputs, one JSON value a line)
import { createInterface } from "node:readline";
import { inspect } from "node:util";
import { solve } from "./src/solve.mjs";

// Unlike JSON, this tells NaN from null, and shows what a Map or a Set holds.
const whole = { depth: null, maxArrayLength: null, maxStringLength: null };
const show = (value) => inspect(value, { ...whole, breakLength: Number.POSITIVE_INFINITY, compact: true });

for await (const line of createInterface({ input: process.stdin })) {
  const input = JSON.parse(line);
  let result;
  try {
    result = show(await solve(input));
  } catch (error) {
    // An error's wording may change, so only its type counts. A full stack is named, so that the input is left out.
    result = /call stack/.test(error?.message) ? error.message : `throws ${error?.name}`;
  }
  // A change to the caller's value is a difference too.
  const after =
    JSON.stringify(input) === JSON.stringify(JSON.parse(line)) ? "" : `, and leaves its input as ${show(input)}`;
  console.log(`${result}${after}`.replaceAll("\n", "\\n"));
}
