import { expect, test } from "vitest";
import { historyOf } from "../../src/search/ledger/history.ts";
import { workerPrompt } from "../../src/search/prompt/worker-prompt.ts";

function promptAfter(attempts, words = "") {
  const condition = { address: "queries", op: "<=", limit: 40, failsIf: `a table is read whole${words}` };
  const history = historyOf([
    { type: "start", objective: { address: "queries", direction: "min", bar: 40 }, samples: [120] },
    { type: "terms", goal: `Fewer${words}`, null: `Rows are left out${words}`, conditions: Array(4).fill(condition) },
    ...attempts.map((more, at) => ({
      type: "attempt",
      n: at + 1,
      parent: 0,
      status: "no-gain",
      reason: "Worse.",
      ...more,
    })),
  ]);
  const settings = { editable: [`src${words}`], scorer: `sh score.sh${words}` };
  const guidance = Array(9).fill(words);
  return workerPrompt({ history, settings, n: 1, parent: history.base, guidance, seconds: 60, timeLeft: 60 });
}

test("a worker is told the null, how each check misleads, and every dead end of a long night", () => {
  const ideas = Array.from({ length: 100 }, (_, at) => `idea <${at}>`);
  const attempts = ideas.map((idea) => ({ tried: `${idea} ${"and more ".repeat(20)}` }));
  const prompt = promptAfter([{ status: "overfit", reason: "There it went to 4321." }, ...attempts]);
  for (const part of ["Rows are left out", "It misleads if: a table is read whole", ...ideas])
    expect(prompt).toContain(part);
  expect([prompt.length <= 6000, prompt.includes("4321")]).toEqual([true, false]);
});

test("the prompt keeps its size whatever it has to hold, and counts the dead ends that do not fit", () => {
  const long = " very".repeat(400);
  const prompt = promptAfter(
    Array.from({ length: 900 }, (_, at) => ({ tried: `${at}${long}` })),
    long,
  );
  expect(prompt.length).toBeLessThanOrEqual(6000);
  expect(prompt).toMatch(/and \d+ other dead ends/);
});

test("notes that open alike are still told apart", () => {
  const opening = "Replaced the inner loop of the report's builder with a lookup keyed by";
  const prompt = promptAfter(
    Array.from({ length: 80 }, (_, at) => ({ tried: `${opening} <${at}> and its neighbours` })),
  );
  expect(prompt.match(/<\d+>/g).length).toBeGreaterThanOrEqual(79);
});

test("dead ends that are alike are told once", () => {
  const ends = [{ tried: "a cache" }, { tried: "a cache" }, { status: "rejected", reason: "It crashed." }];
  expect(promptAfter([...ends, ...Array(10).fill({ status: "failed" })])).toContain(
    "- rejected by the scorer: It crashed\n- no gain: a cache (2 times)\n",
  );
});
