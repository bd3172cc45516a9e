// Times src/count-pairs.mjs. The inputs are new on every call, so a stored answer is a wrong one.
// The editable code runs in a child process and returns only data, so it cannot replace the judge's clock or checks.
import { spawn } from "node:child_process";
import { randomInt } from "node:crypto";
import { writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

// Long enough that the work outweighs the trip through the pipe, which is timed with it.
const LENGTH = 5000;
const RANGE = 500;

function expected(numbers, total) {
  const seen = new Array(RANGE).fill(0);
  let pairs = 0;
  for (const number of numbers) {
    pairs += seen[total - number] ?? 0;
    seen[number]++;
  }
  return pairs;
}

if (process.argv[2] === "--child") {
  const { countPairs } = await import("./src/count-pairs.mjs");
  const inputs = createInterface({ input: process.stdin });
  writeFileSync(3, "ready\n");
  for await (const line of inputs) writeFileSync(3, `${JSON.stringify(countPairs(...JSON.parse(line)))}\n`);
  process.exit();
}

// Answers have a pipe of their own, so nothing that the child prints is taken for an answer or a score.
const stdio = ["pipe", "ignore", "pipe", "pipe"];
const child = spawn(process.execPath, [fileURLToPath(import.meta.url), "--child"], { stdio });
const closed = new Promise((resolve) => child.on("close", resolve));
const lines = createInterface({ input: child.stdio[3] })[Symbol.asyncIterator]();
let errors = "";
child.stderr.on("data", (text) => (errors = (errors + text).replace(/^ +at .*\n/gm, "").slice(-600)));
child.stdin.on("error", () => {}); // A child that has gone is reported by receive.

async function refuse(reason) {
  child.kill("SIGKILL");
  await closed;
  console.log(JSON.stringify({ passed: false, reason: `${reason} ${errors}`.trim() }));
  process.exit(1);
}
const receive = async () => (await lines.next()).value ?? refuse("The code ended without an answer.");
const parse = async (line) => JSON.parse(line);

let wrong = 0;
async function timed(length) {
  // Math.random could be predicted from earlier inputs.
  const [numbers, total] = [Array.from({ length }, () => randomInt(RANGE)), RANGE / 2 + randomInt(RANGE)];
  const request = `${JSON.stringify([numbers, total])}\n`;
  const started = performance.now();
  child.stdin.write(request);
  const line = await receive();
  const elapsed = performance.now() - started;
  const answer = await parse(line).catch(() => refuse(`The answer is not JSON: ${line.slice(0, 80)}`));
  if (!Number.isInteger(answer)) await refuse(`The answer is not a count: ${line.slice(0, 80)}`);
  if (answer !== expected(numbers, total)) wrong++;
  return elapsed;
}

await receive(); // Start-up is over, and the child has seen no input.
for (const length of [0, 1, 2, 50, 1000]) await timed(length);
// Other load on the machine only ever adds time, so the best of five is steadier than their mean.
let best = Infinity;
for (let round = 0; round < 5; round++) best = Math.min(best, await timed(LENGTH));
child.kill("SIGKILL");

console.log(`METRIC time_ms=${best.toFixed(3)}`);
console.log(`METRIC wrong=${wrong}`);
