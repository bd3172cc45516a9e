import { expect, test } from "vitest";
import { checks } from "../../src/search/report/checks.ts";
import { headline, warningsOf } from "../../src/search/report/summary.ts";
import { attempt, historyAfter } from "../support/night/ledger.ts";

const confirmed = (interval) => ({
  type: "final",
  n: 1,
  confirmed: true,
  reachesBar: true,
  reason: "",
  score: 38,
  interval,
});

test.for([
  [[36, 40], "That reaches the bar of 40."],
  [[35, 43], "That score is past the bar of 40, but its interval is not wholly so."],
])("with the interval %j, the headline ends: %s", ([interval, end]) => {
  expect(headline(historyAfter([attempt(1, 38), confirmed(interval)])).endsWith(end)).toBe(true);
});

test("with no result, no check is said to hold", () => {
  const [, { rows }] = checks(historyAfter([], { terms: { test: "npm test" } }));
  expect(rows.map((row) => row.at(-1))).toEqual(["no result", "no result", "no result"]);
});

test("one step of more than twenty times is flagged, and the same gain in several steps is not", () => {
  const warned = (...attempts) => warningsOf(historyAfter(attempts)).map(({ message }) => message);
  expect(warned(attempt(1, 100), attempt(2, 4, { parent: 1 }))).toEqual([
    "Attempt 2 gained more than 20 times in one step.",
  ]);
  expect(warned(attempt(1, 20), attempt(2, 4, { parent: 1 }))).toEqual([]);
});
