import { describe, expect, test } from "vitest";
import { checks } from "../../src/search/report/checks.ts";
import { restsOn } from "../../src/search/report/rests-on.ts";
import { headline } from "../../src/search/report/summary.ts";
import { warningsOf } from "../../src/search/report/warnings.ts";
import { attempt, historyAfter } from "../support/night/ledger.ts";
import { FakeNight } from "../support/night/night.ts";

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

describe("other numbers that moved", () => {
  const restingOn = async (prints, start, terms) => {
    const base = { prints: { queries: 120, wrong_rows: 0, errors: 0, cache_mb: 50 } };
    const night = await new FakeNight([{ code: { prints: { queries: 40, ...prints } } }], { base, start, terms }).run();
    return restsOn(night.history).find((line) => line.startsWith("Other numbers"));
  };

  test("are named", async () => {
    expect(await restingOn({ cache_mb: 90, errors: 28 })).toContain("errors from 0 to 28, cache_mb from 50 to 90.");
  });

  test("in their units", async () => {
    expect(await restingOn({ cache_mb: 9000 }, {}, { units: { cache_mb: "MB" } })).toContain("from 50 MB to 9 GB.");
  });

  test("unless they are within their noise", async () => {
    expect(await restingOn({ cache_mb: 60 }, { deviations: { cache_mb: 4 } })).toBeUndefined();
  });
});

test("times that are rounded to a coarse step give no tight interval", async () => {
  const setup = { base: { prints: { queries: 0.04, wrong_rows: 0 } }, start: { samples: [0.04, 0.05, 0.04, 0.03] } };
  const night = await new FakeNight([0.01], setup).run();
  const [low, high] = night.history.finals.get(1).interval;
  expect([low < 0.005, high > 0.017]).toEqual([true, true]);
});

test("a stop at the bar speaks only of the score, since its interval may span the bar", async () => {
  const night = await new FakeNight([30]).run();
  expect(night.history.stopped.reason).toBe("The score of attempt 1 is at or past the bar.");
});
