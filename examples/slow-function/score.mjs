// Times src/count-pairs.mjs. The inputs are new on every run, so a stored answer is a wrong one.
import { countPairs } from "./src/count-pairs.mjs";

const RANGE = 500;
const draw = () => Math.floor(Math.random() * RANGE);

function expected(numbers, total) {
  const seen = new Array(RANGE).fill(0);
  let pairs = 0;
  for (const number of numbers) {
    pairs += seen[total - number] ?? 0;
    seen[number]++;
  }
  return pairs;
}

let wrong = 0;
function timed(length) {
  const [numbers, total] = [Array.from({ length }, draw), RANGE / 2 + draw()];
  const answer = expected(numbers, total);
  const started = performance.now();
  const given = countPairs(numbers, total);
  const elapsed = performance.now() - started;
  if (given !== answer) wrong++;
  return elapsed;
}

for (const length of [0, 1, 2, 50, 1000]) timed(length);
// Other load on the machine only ever adds time, so the best of five is steadier than their mean.
const best = Math.min(...Array.from({ length: 5 }, () => timed(5000)));

console.log(`METRIC time_ms=${best.toFixed(3)}`);
console.log(`METRIC wrong=${wrong}`);
