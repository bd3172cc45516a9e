import { expect, test } from "vitest";
import { judgeRemoval } from "../../src/search/promote/costs-nothing.ts";

/** How many of 200 seeded removals pass as free. The base scores 100 and the whole 80, and runs vary by `noise`. */
async function passes(loss, noise) {
  let state = 1;
  const random = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  const run = (mean) => mean * (1 + noise * Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random()));
  const measure = async (commit) => ({ readings: { ms: run(commit === "part" ? 80 + loss : 80) } });
  let free = 0;
  for (let round = 0; round < 200; round++) {
    const history = {
      isNoisy: true,
      start: { objective: { address: "ms", direction: "min" } },
      base: { score: 100 },
      finals: new Map([[1, { pairs: Array.from({ length: 10 }, () => [0, run(80), run(100)]) }]]),
    };
    const whole = { n: 1, commit: "whole", score: 80 };
    if ((await judgeRemoval(history, { measure, random, canPay: () => true }, "part", whole)) === "free") free++;
  }
  return free;
}

test("with 1% noise, a hunk that gains nothing nearly always goes", async () => {
  expect(await passes(0, 0.01)).toBeGreaterThanOrEqual(180);
});

test.each([0.002, 0.01, 0.05])("with noise of %s, a hunk worth a tenth of the gain seldom goes", async (noise) => {
  expect(await passes(2, noise)).toBeLessThanOrEqual(20);
});
