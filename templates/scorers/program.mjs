// A scorer to copy, for a program that reads a file: fill in the three numbered places. It only holds the clock.
// In the plan:   scorer: node score.mjs
//                build: make
//                compare: ./tool $HOLDSHORT_INPUT     (this checks the program's output)
//                samples: samples/                    (a few small, real files)
import { spawnSync } from "node:child_process";
import { randomInt } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";

// 1. Name the committed files to time. Half a second for all of them is plenty.
const INPUTS = ["samples/large.txt"];

// 2. Give the command.
const command = (file) => ["./tool", file];

// 3. Change the input a little, so that a stored answer is a wrong one. This changes digits, which suits most text.
function vary(bytes) {
  const places = [...bytes.keys()].filter((at) => bytes[at] >= 0x31 && bytes[at] <= 0x39);
  if (places.length === 0) throw new Error("An input has no digit from 1 to 9, so change how it is varied.");
  for (let left = 20; left > 0; left--) bytes[places[randomInt(places.length)]] = randomInt(0x31, 0x3a);
  return bytes;
}

function time(input) {
  const folder = mkdtempSync(join(tmpdir(), "score-"));
  const file = join(folder, basename(input));
  writeFileSync(file, vary(readFileSync(input)));
  const [program, ...words] = command(file);
  const started = performance.now();
  const { error, status, signal } = spawnSync(program, words, { stdio: ["ignore", "ignore", "inherit"] });
  const milliseconds = performance.now() - started;
  rmSync(folder, { recursive: true });
  if (status === 0) return milliseconds;
  console.log(JSON.stringify({ passed: false, reason: `${program} ended with ${error?.code ?? signal ?? status}.` }));
  process.exit(1);
}

// Other load only ever adds time, so the best of three runs is steadiest.
const times = INPUTS.map((input) => Math.min(time(input), time(input), time(input)));
console.log(JSON.stringify({ time_ms: times.reduce((sum, each) => sum + each) }));
