import { expect, test } from "vitest";
import { driftOf, spreadOf, studentT } from "../../src/scoring/stats/noise.ts";

test.for([
  [1, 63.657],
  [2, 9.925],
  [3, 5.841],
  [9, 3.25],
  [30, 2.75],
  [120, 2.617],
])("t(0.995, %i) is %f, as in the tables", ([df, t]) => {
  expect(studentT(0.995, df)).toBeCloseTo(t, 3);
});

test("the interval is mean ± t · s · √(1 + 1/n)", () => {
  expect(spreadOf([9, 10, 11])).toEqual({
    n: 3,
    mean: 10,
    sd: 1,
    low: expect.closeTo(-1.46, 2),
    high: expect.closeTo(21.46, 2),
  });
});

test("equal scores have no noise, and an interval of a billionth", () => {
  const { mean, sd, high } = spreadOf([0.1, 0.1, 0.1]);
  expect([mean, sd, high]).toEqual([0.1, 0, expect.closeTo(0.1 + 1e-10, 15)]);
});

test("drift needs a steady run", () => {
  expect(
    [
      [9, 8, 7, 6, 5],
      [1, 2, 3],
      [5, 7, 4, 8, 5, 6, 4, 7],
    ].map(driftOf),
  ).toEqual(["down", undefined, undefined]);
});
