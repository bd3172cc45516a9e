import { expect, test } from "vitest";
import { confirmResult, judgeCommit } from "../../src/search/judge/judge-commit.ts";
import { finalLine } from "../../src/search/ledger/lines.ts";
import { attempt, historyAfter } from "../support/night/ledger.ts";
import { crash } from "../support/night/scorer.ts";

const giving = (scores) => async (commit) =>
  scores[commit] ? { readings: { queries: scores[commit] } } : crash("No.");
const evaluatorOf = (here, there) => ({
  measure: giving(here),
  measureHeldOut: giving(there),
  test: async () => undefined,
  unreached: async () => undefined,
  audit: async () => ({ ran: [] }),
});

test("a noisy held-out score that the budget cannot pay for is not confirmed, and never overfit", async () => {
  const history = historyAfter([], { start: { heldOutSamples: [119, 121] } });
  const evaluator = evaluatorOf({ base: 120, new: 40 }, { base: 120, new: 40 });
  const verdicts = async (canPay) => {
    const { status } = await judgeCommit({ history, evaluator, commit: "new", rival: history.base, canPay });
    const verdict = await confirmResult({ history, evaluator, canPay }, { n: 1, score: 40, commit: "new" });
    const { confirmed, undecided } = finalLine(1, verdict, history.terms);
    return [status, confirmed, undecided];
  };
  expect(await verdicts(() => false)).toEqual(["undecided", false, "budget"]);
  expect(await verdicts(() => true)).toEqual(["improved", true, undefined]);
});

test.for([
  [{ new: 160, base: 240 }, "improved"],
  [{ new: 240, base: 240 }, "overfit"],
  [{ new: 160 }, "undecided"],
])(
  "a parent that fails on the held-out data makes no child overfit, and lets none through: %j",
  async ([there, status]) => {
    const history = historyAfter([attempt(1, 120)], { start: { heldOutSamples: [240] } });
    const evaluator = evaluatorOf({ base: 120, c1: 120, new: 80 }, there);
    expect((await judgeCommit({ history, evaluator, commit: "new", rival: history.nodes[1] })).status).toBe(status);
  },
);
