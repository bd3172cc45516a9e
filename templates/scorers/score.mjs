// A scorer to copy: fill in the four numbered places. As it stands, it times a sort in src/solve.mjs.
// The editable code runs in a child process and returns only data, so it cannot replace the judge's clock or checks.
import { spawn } from "node:child_process";
import { randomInt } from "node:crypto";
import { writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

// 1. Load the editable function. Only the child calls this.
const load = async () => (await import("./src/solve.mjs")).solve;
// 2. Draw a new input, so that a stored answer is a wrong one. Math.random could be predicted from earlier inputs.
const draw = () => Array.from({ length: 2000 }, () => randomInt(1e6));
// 3. Say what shape an answer has, and when it is right.
const isWellFormed = (answer) => Array.isArray(answer) && answer.every(Number.isFinite);
const isRight = (input, answer) => `${answer}` === `${input.toSorted((a, b) => a - b)}`;
// 4. Name the numbers. Other load only ever adds time, so the best round is steadier than the mean.
const summarize = (times, wrong) => ({ time_ms: Math.min(...times), wrong });

if (process.argv[2] === "--child") {
  const solve = await load();
  const inputs = createInterface({ input: process.stdin });
  writeFileSync(3, "ready\n");
  for await (const line of inputs) writeFileSync(3, `${JSON.stringify(await solve(JSON.parse(line)))}\n`);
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

await receive(); // Start-up is over, and the child has seen no input.
const times = [];
let wrong = 0;
for (let round = 0; round < 5; round++) {
  const input = draw();
  const request = `${JSON.stringify(input)}\n`;
  const started = performance.now();
  child.stdin.write(request);
  const line = await receive();
  times.push(performance.now() - started);
  const answer = await parse(line).catch(() => refuse(`The answer is not JSON: ${line.slice(0, 80)}`));
  if (!isWellFormed(answer)) await refuse(`The answer has the wrong shape: ${line.slice(0, 80)}`);
  if (!isRight(input, answer)) wrong++;
}
child.kill("SIGKILL");
console.log(JSON.stringify(summarize(times, wrong)));
