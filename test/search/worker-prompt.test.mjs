import { expect, test } from "vitest";
import { historyOf } from "../../src/search/ledger/history.ts";
import { workerPrompt } from "../../src/search/prompt/worker-prompt.ts";

function promptAfter(attempts, words = "", more = {}) {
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
  return workerPrompt({
    history,
    settings,
    n: 1,
    parent: history.best ?? history.base,
    guidance: [],
    seconds: 60,
    timeLeft: 60,
    ...more,
  });
}

test("a worker is told the null, how each check misleads, and every dead end of a long night", () => {
  const ideas = Array.from({ length: 100 }, (_, at) => `idea <${at}>`);
  const attempts = ideas.map((idea) => ({ tried: `${idea} ${"and more ".repeat(20)}` }));
  const prompt = promptAfter([{ status: "overfit", reason: "There it went to 4321." }, ...attempts]);
  for (const part of ["Rows are left out", "It misleads if: a table is read whole", ...ideas])
    expect(prompt).toContain(part);
  expect([prompt.length <= 8000, prompt.includes("4321")]).toEqual([true, false]);
});

test("the prompt keeps its size whatever it has to hold, and counts the dead ends that do not fit", () => {
  const long = " very".repeat(400);
  const prompt = promptAfter(
    Array.from({ length: 900 }, (_, at) => ({ tried: `${at}${long}`, detail: long, score: 119 })),
    long,
  );
  expect(prompt.length).toBeLessThanOrEqual(8000);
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

test("every word of the owner's is told, however many there are", () => {
  const guidance = [
    "Never use eval.",
    ...Array.from({ length: 200 }, (_, at) => `Hunch ${at}: ${"reorder it ".repeat(9)}`),
  ];
  const prompt = promptAfter([], "", { guidance, constraints: "## Rules\nAdd no dependency." });
  for (const words of [...guidance, "Add no dependency."]) expect(prompt).toContain(words);
});

test("what has worked is told, and after five attempts with no gain, the leads that were left", () => {
  const won = { status: "improved", score: 100, commit: "c1", tried: "pooled the buffers" };
  const lost = (more) => ({ parent: 1, score: 110, tried: "a worse idea", ...more });
  const attempts = [won, lost({ score: 99.9, tried: "a smaller table" }), lost(), lost(), lost()];
  expect(promptAfter(attempts)).toContain("- 1, from 120 to 100: pooled the buffers");
  expect(promptAfter(attempts)).not.toContain("different approach");
  expect(promptAfter([...attempts, lost()])).toMatch(/different approach.*\n- 2 \(no-gain\): a smaller table\n\n/);
});
