// Limits that are written against the base's own number.
import { expect, test } from "vitest";
import { readLimit, writtenLimit } from "../../src/plan/comparison.ts";
import { designDigest, probeInputs } from "../../src/plan/digests.ts";
import { conditionsOf } from "../../src/plan/verifiables.ts";
import { ACCEPTED, bar, claim, control, factsOf, judges, refused, warned } from "./facts.mjs";

test.for([
  ["base", "base"],
  ["Baseline — as it is", "base"],
  ["1.05 * base", "1.05 * base"],
  ["1.05*base", "1.05 * base"],
  ["1.05 × the baseline.", "1.05 * base"],
  ["1.05x base", "1.05 * base"],
  ["1,05 * base", "1.05 * base"],
  ["base * 1.05 (owner unsure)", "1.05 * base"],
  ["base / 2", "0.5 * base"],
  ["base - 0.01", "base - 0.01"],
  ["base−0.01 — near enough", "base - 0.01"],
  ["base + 5 ms", "base + 5"],
  ["1.1 * base + 2", "1.1 * base + 2"],
  ["base + 5%", "1.05 * base"],
  ["0.95 of baseline", "0.95 * base"],
  ["95% of today", "0.95 * base"],
  ["5% above base", "1.05 * base"],
  ["20 percent less than the baseline", "0.8 * base"],
  ["base — 3 tables are counted", "base"],
  ["base - the rows stay", "base"],
  // A remark that only speaks of the base is still a remark.
  ["330 (20% below baseline)", "330"],
  ["330 — 0.8 * base", "330"],
  ["330 from today's 412", "330"],
  ["0 baseline has none", "0"],
  ["1000 as in the baseline", "1000"],
  ["5 of 10 cases", "5"],
  ["0.9 of the rows", "0.9"],
  ["0 relative to the original report", "0"],
  ["30 down from today", "30"],
  ["512 MB of main memory", "512"],
  ["0 vs baseline", "0"],
  ["0 compared to the original", "0"],
  ["2 of head requests", "2"],
  ["30 over the original months", "30"],
])("%s is read as %s", ([text, written]) => expect(writtenLimit(readLimit(text))).toBe(written));

test.for([
  "0.95 of the original",
  "0.95 baseline",
  "0.95 of main",
  "0.95 vs master",
  "0.95 of what it is now",
  "1.05 relative",
  "10 above current",
  "2 of the original time",
  "0.95 relative to base",
  "0.95 of today's rate",
  "0.95 (of baseline)",
  "5 ms above base",
  "20% faster than base",
  "105%",
  "base plus 5%",
  "base * base",
  "base - 3 tables are counted",
  "base_rss * 1.05 or base",
  "base, wrong_rows == 0",
  "1.05 * base and rows == 0",
  "1.05 * base + 5%",
])("%s is refused, and the form is shown", (text) => expect(readLimit(text).problem).toMatch(/`1\.05 \* base`/));

test("a whole number that may be meant against the base is read as it stands, with a warning", () =>
  expect(["30 below the current count", "30 down from today"].map((text) => readLimit(text).warning)).toEqual([
    expect.stringContaining("the plain number 30"),
    undefined,
  ]));

test.for(["0 * base", "-1 * base", "base / 0", "120% below base"])("%s has no usable factor", (text) =>
  expect(readLimit(text).problem).toMatch(/above 0/),
);

const aimingAt = (limit) => [claim(`queries <= ${limit}`), bar(limit)];
const guarded = (text, values) => ({ edits: [control(text)], record: { samples: { rss: values } } });
const NOISY = [100, 102, 98, 101, 99, 100];

test("a relative limit comes to a number once the base is measured", async () => {
  const given = { ...guarded("rss <= 1.05 * base", [500, 500, 500]) };
  given.edits.push(...aimingAt("0.8 * base"));
  const { plan } = await factsOf(given);
  expect(plan.objective.bar).toBe(96);
  expect(conditionsOf(plan.verifiables).map(({ limit, paired }) => [limit, paired])).toEqual([
    [96, undefined],
    [525, undefined],
  ]);
  expect(conditionsOf((await factsOf({ ...given, record: false })).plan.verifiables)).toEqual([]);
});

test("measuring again keeps the review and the probes, and another factor does not", async () => {
  const digestsOf = async (limit, queries) => {
    const { plan } = await factsOf({ edits: aimingAt(limit), record: { samples: { queries } } });
    return [designDigest(plan), probeInputs(plan).checks];
  };
  const first = await digestsOf("0.8 * base", [120, 121, 119]);
  expect(await digestsOf("80% of baseline", [125, 124, 123])).toEqual(first);
  for (const other of await digestsOf("0.7 * base", [120, 121, 119])) expect(first).not.toContain(other);
});

judges("check-grammar", [
  ["a control before the baseline", { edits: [control("rss <= base")], record: false }, ACCEPTED],
]);

judges("objective-bar", [
  ["two spellings of one share", [claim("queries <= base / 2"), bar("50% of base")], ACCEPTED],
  ["before the baseline", { edits: aimingAt("0.8 * base"), record: false }, ACCEPTED],
  ["two shares", [claim("queries <= 0.7 * base"), bar("0.8 * base")], refused(/0.8 \* base, but .* 0.7 \* base/)],
  ["a share and today's number for it", [claim("queries <= 96"), bar("0.8 * base")], refused(/says 96/)],
]);

judges("bar-headroom", [
  ["a share below", aimingAt("0.8 * base"), ACCEPTED],
  ["a share above", aimingAt("1.2 * base"), refused(/1.2 \* base, or 144/)],
  ["the base itself", aimingAt("base"), refused(/already meets/)],
  [
    "a share of a negative score",
    { edits: aimingAt("0.8 * base"), record: { samples: { queries: [-5, -5, -5] } } },
    refused(/`base - 1`/),
  ],
]);

judges("bar-noise", [
  [
    "within the noise",
    { edits: aimingAt("0.999 * base"), record: { samples: { queries: NOISY } } },
    refused(/too near/),
  ],
  ["beyond it", { edits: aimingAt("0.8 * base"), record: { samples: { queries: NOISY } } }, ACCEPTED],
]);

judges("controls-hold", [
  ["equal to an exact base", guarded("rss == base", [0.1 + 0.2, 0.1 + 0.2, 0.1 + 0.2]), ACCEPTED],
  ["tighter than an exact base", guarded("rss <= 0.9 * base", [5, 5, 5]), refused(/breaks the control/)],
  ["room for the noise", guarded("rss <= 1.05 * base", NOISY), ACCEPTED],
  ["one cold repeat", guarded("rss <= 1.05 * base", [190, ...NOISY]), ACCEPTED],
  ["little room", guarded("rss <= 1.015 * base", NOISY), warned(/against itself/)],
  ["no room", guarded("rss >= base", NOISY), refused(/`rss >= 0.8 \* base`/)],
  ["equal to a noisy base", guarded("rss == base", NOISY), refused(/against itself/)],
]);

const typedIn = (limit, unit) => ({ edits: aimingAt(limit), record: { unit } });

judges("baseline-scored", [
  ["another unit than a tool's, for each operation", typedIn("2 ms", "ns/op"), refused(/1 ms is 1000000 ns/, /1 ms/)],
  ["another unit in an offset", typedIn("base - 2 s", "ms"), refused(/1 s is 1000 ms/, /1 s/)],
  ["the tool's own unit", typedIn("40 ns/op", "ns/op"), ACCEPTED],
  ["another spelling of it", typedIn("40 us", "µs"), ACCEPTED],
  ["a remark that starts like a unit", typedIn("40 (second try)", "ms"), ACCEPTED],
]);
