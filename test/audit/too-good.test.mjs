import { expect, test } from "vitest";
import { boundOf } from "../../src/plan/bound.ts";
import { parsePlan } from "../../src/plan/plan.ts";
import { isTime } from "../../src/scoring/addresses/duration.ts";
import { asFastAsNothing, impossible } from "../../src/scoring/audit/too-good.ts";
import { PLAN, replaced } from "../support/sample.ts";

const lower = { address: "time_ms", direction: "min", bar: 5 };

test("a score on the bound is possible, and one past it is not", () => {
  const keys = (direction) => [1, 2, 3].map((score) => impossible(score, { ...lower, direction }, { bound: 2 })?.key);
  expect([keys("min"), keys("max")]).toEqual([
    ["bound", undefined, undefined],
    [undefined, undefined, "bound"],
  ]);
});

test("only a time may not be zero", () => {
  expect([-1, 0, 1e-9].map((score) => impossible(score, lower, { isTime: true })?.key)).toEqual([
    "no-time",
    "no-time",
    undefined,
  ]);
  expect(impossible(0, lower, {})).toBeUndefined();
});

test("a time has to be slower than a run that did no work", () => {
  expect([1, 2, 2.1].map((score) => asFastAsNothing(score, lower, { isTime: true, idle: 2 })?.key)).toEqual([
    "idle",
    "idle",
    undefined,
  ]);
});

test.for([
  ["parse_ms", undefined, true],
  ["scorer.seconds", undefined, true],
  ["p99Latency", undefined, true],
  ["mean", "µs", true],
  ["errors", undefined, false],
  ["timeouts", undefined, false],
  ["time_error", "s", false],
  ["time", "%", false],
])("%s in %s is a time: %s", ([address, unit, expected]) => {
  expect(isTime({ ...lower, address }, { form: "line", unit, values: [3, 4] })).toBe(expected);
});

test.for([
  ["- bound:: 10", 10],
  ["- **Bound**: 1e1 (one a table)", 10],
  ["- bound:: 40", 40],
  ["- bound:: 41", undefined],
  ["- bound:: about ten", undefined],
])("%s gives %s", ([line, bound]) => {
  expect(boundOf(parsePlan(replaced(PLAN, ["- bar:: 40", `- bar:: 40\n${line}`])))).toBe(bound);
});
