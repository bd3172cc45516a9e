// Measures the packing that src/pack.mjs returns.
// The editable code runs in a child process and returns only data, so it cannot replace the judge's arithmetic.
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const SLACK = 1e-12;

if (process.argv[2] === "--child") {
  const { pack } = await import("./src/pack.mjs");
  writeFileSync(3, `${JSON.stringify(pack())}`);
  process.exit();
}

// The answer has a pipe of its own, so nothing that the child prints is taken for an answer or a score.
const child = spawnSync(process.execPath, [fileURLToPath(import.meta.url), "--child"], {
  stdio: ["ignore", "ignore", "pipe", "pipe"],
  encoding: "utf8",
  maxBuffer: 1e8,
});

function refuse(reason) {
  const errors = child.stderr.replace(/^ +at .*\n/gm, "").slice(-600);
  console.log(JSON.stringify({ passed: false, reason: `${reason} ${errors}`.trim() }));
  process.exit(1);
}

function receive() {
  const text = child.output[3];
  if (child.status !== 0 || !text) refuse("The code ended without an answer.");
  try {
    return JSON.parse(text);
  } catch {
    refuse(`The answer is not JSON: ${text.slice(0, 80)}`);
  }
}

const answer = receive();
const isCircle = (row) => Array.isArray(row) && row.length === 3 && row.every(Number.isFinite) && row[2] > 0;
if (!Array.isArray(answer) || !answer.every(isCircle))
  refuse("Each circle needs a finite centre and a positive radius.");

const circles = answer.map(([x, y, r]) => ({ x, y, r }));
const overlap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y) < a.r + b.r - SLACK;

console.log(
  JSON.stringify({
    sum_radii: circles.reduce((sum, { r }) => sum + r, 0),
    circles: circles.length,
    overlaps: circles.flatMap((a, index) => circles.slice(0, index).filter((b) => overlap(a, b))).length,
    outside: circles.filter(({ x, y, r }) => Math.min(x, y, 1 - x, 1 - y) < r - SLACK).length,
  }),
);
