import { expect, test } from "vitest";
import { readLimit } from "../../src/plan/comparison.ts";
import { parsePlan } from "../../src/plan/plan.ts";
import { withBaseline } from "../../src/plan/statements.ts";
import { conditionsOf } from "../../src/plan/verifiables.ts";
import { barAt, PLAN, replaced } from "../support/sample.ts";

test.for([
  "base - base/10",
  "base - 0.1 * base",
  "base - (base / 10) — a tenth less",
  "100 - base",
  "base, less 10%",
  "40, minus base",
])("`%s` is refused, and not cut short", (text) =>
  expect(readLimit(text).problem).toContain("relative to the base is written as"),
);

test.for([
  ["40 - base case is the March report", { limit: 40 }],
  ["base - less memory than today", { relative: { factor: 1, offset: 0 } }],
  ["base, less is fine", { relative: { factor: 1, offset: 0 } }],
  ["0.9 * base - 2 — today's, less 10%", { relative: { factor: 0.9, offset: -2 } }],
])("`%s` has a remark", ([text, read]) => expect(readLimit(text)).toMatchObject(read));

test.for([
  ["base - 5%", 200, 190],
  ["base - 5%", -200, -210],
  ["5% above base", -200, -190],
  ["0.95 * base", -200, -190],
])("`%s` on a base of %d is %d", ([bar, base, limit]) => {
  const plan = withBaseline(parsePlan(replaced(PLAN, ...barAt(bar))), {
    samples: { queries: { values: [base, base, base] } },
  });
  expect([plan.objective.bar, conditionsOf(plan.verifiables)[0].limit]).toEqual([limit, limit]);
});

test("a script of several lines is kept as written, and the list after it is still mended", () => {
  const fields = "scorer: |\n  echo $(( 120\n\n\t  * 10 ))\n  – x\nshare:\n  * data";
  const { settings } = parsePlan(replaced(PLAN, ["scorer: sh score.sh", fields]));
  expect([settings.scorer, settings.share]).toEqual(["echo $(( 120\n\n  * 10 ))\n– x", ["data"]]);
});
