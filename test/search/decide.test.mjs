// Whether a number is a gain, with the scorer's answers written out beforehand.
import { describe, expect, test } from "vitest";
import { meetsBar } from "../../src/search/bar.ts";
import { awaitingFinal, judgeAttempt, judgeFinal } from "../../src/search/decide.ts";
import { historyOf } from "../../src/search/history.ts";

const BAR = { address: "queries", op: "<=", limit: 40, discriminates: true };
const [EXACT, NOISY] = [
  [100, 100, 100],
  [98, 100, 102],
];
const CRASH = { status: "rejected", reason: "It crashed." };
const BROKEN = { status: "invalid", reason: "A control broke." };

const history = ({ samples = NOISY, direction = "min", minGain = 0 }, ...entries) =>
  historyOf([
    { type: "start", commit: "base", objective: { address: "queries", direction, bar: 40 }, samples },
    { type: "terms", conditions: [BAR], rule: "all", minGain },
    ...entries,
  ]);

const measured = (answer) => (typeof answer === "number" ? { readings: { queries: answer } } : answer);
const scored = (score) => ({ score, readings: { queries: score } });

/** Gives each commit's answers in turn, and then its last one again. `runs` spells out who was scored: `a` or `b`. */
async function judged(judge, { attempt = [], base = [100] }) {
  const left = { attempt: [...attempt], base: [...base] };
  let runs = "";
  const result = await judge(async (commit) => {
    runs += commit[0];
    if (runs.length > 40) throw new Error("It never stops scoring.");
    return measured(left[commit].length > 1 ? left[commit].shift() : left[commit][0]);
  });
  return { ...result, runs };
}

function attemptOf(first, setup) {
  const known = history(setup);
  return judged((measure) => judgeAttempt(known, measure, measured(first), "attempt", known.base), setup);
}

const finalOf = (score, setup) =>
  judged((measure) => judgeFinal(history(setup), measure, { n: 1, score, commit: "attempt" }), setup);

describe("an attempt's first score", () => {
  test.for([
    [99, {}, "improved", "Better than its parent's 100."],
    [100, {}, "no-gain", "The same as its parent's 100."],
    [101, {}, "no-gain", "Worse than its parent's 100."],
    [101, { direction: "max" }, "improved", "Better than its parent's 100."],
    [99, { direction: "max" }, "no-gain", "Worse than its parent's 100."],
    [95, { minGain: 5 }, "no-gain", "Within min_gain of its parent's 100."],
    [94.999, { minGain: 5 }, "improved", "Better than its parent's 100."],
    [0.3, { samples: [0.4, 0.4, 0.4], minGain: 0.1 }, "no-gain", "Within min_gain of its parent's 0.4."],
    [1e-15, { samples: [2e-15, 2e-15, 2e-15] }, "improved", "Better than its parent's 2e-15."],
    [0, { samples: [0, 0, 0] }, "no-gain", "The same as its parent's 0."],
    [100, { samples: NOISY }, "no-gain", "The same as its parent's 100."],
  ])("%d, with %j, is enough for %s", async ([score, setup, status, reason]) => {
    expect(await attemptOf(score, { samples: EXACT, ...setup })).toEqual({
      ...scored(score),
      status,
      reason,
      runs: "",
    });
  });

  test.for([CRASH, BROKEN])("$status stands, with no second try", async (first) =>
    expect(await attemptOf(first, {})).toEqual({ ...first, runs: "" }),
  );
});

describe("with a noisy scorer, fresh pairs decide", () => {
  const tested = (pairs, status, score, rival = 100) => ({
    ...scored(score),
    status,
    reason: `${status === "improved" ? "Confirmed" : "A seeming gain was not confirmed"}: ${score} against ${rival} over ${pairs} fresh pair${pairs > 1 ? "s" : ""} of runs.`,
    runs: "ab".repeat(pairs),
  });

  test.for([
    ["a clear gain takes three", { attempt: [90] }, tested(3, "improved", 90)],
    ["so it does under max", { direction: "max", attempt: [110] }, tested(3, "improved", 110)],
    ["a loss ends it at once", { attempt: [101] }, tested(1, "no-gain", 101)],
    ["so does a tie", { attempt: [100] }, tested(1, "no-gain", 100)],
    ["a machine that got faster is no gain", { attempt: [90], base: [90] }, tested(1, "no-gain", 90, 90)],
    ["a gain within the noise gets six", { attempt: [99.5] }, tested(6, "no-gain", 99.5)],
    ["a sure gain of just min_gain is none", { minGain: 10, attempt: [90] }, tested(3, "no-gain", 90)],
    ["a sure gain of more is one", { minGain: 10, attempt: [89.5] }, tested(3, "improved", 89.5)],
    ["a start below min_gain may be made up", { minGain: 10, attempt: [87.5, 93.5, 86] }, tested(3, "improved", 89)],
    ["a first pair below it too", { minGain: 10, attempt: [91, 88] }, tested(3, "improved", 89)],
  ])("%s", async ([, setup, expected]) => {
    expect(await attemptOf(setup.direction === "max" ? 150 : 50, setup)).toEqual(expected);
  });

  // Squares of 8, 18 and 32 over 6 degrees of freedom pool to a variance of 29/3. The tables give t(0.995, 6) = 3.7074,
  // so three pairs have to differ by 3.7074 × √(2 × 29/3 / 3) = 9.412.
  test("the variance is pooled from the baseline and both sides", async () => {
    const ahead = (by) => attemptOf(50, { attempt: [97 - by, 103 - by, 100 - by], base: [104, 96, 100] });
    expect([await ahead(9.42), await ahead(9.4)]).toMatchObject([
      { status: "improved", runs: "ababab" },
      { status: "improved", runs: "abababab" },
    ]);
  });

  test("each address is averaged, and one that a run lacks is unknown", async () => {
    const attempt = [
      { queries: 89, rows: 1, hits: 1 },
      { queries: 90, rows: 2 },
      { queries: 91, rows: 6 },
    ];
    const { readings } = await attemptOf(50, { attempt: attempt.map((readings) => ({ readings })) });
    expect(readings).toEqual({ queries: 90, rows: 3, hits: Number.NaN });
  });

  test.for([
    ["one crash is forgiven", { attempt: [CRASH, 90] }, { ...tested(3, "improved", 90), runs: "aababab" }],
    ["the parent's too", { attempt: [90], base: [CRASH, 100] }, { ...tested(3, "improved", 90), runs: "abbabab" }],
    [
      "a second is not",
      { attempt: [CRASH, 90, CRASH, 90] },
      { status: "rejected", reason: "On a fresh run: It crashed.", runs: "aaba" },
    ],
    [
      "a broken control never is",
      { attempt: [BROKEN, 90] },
      { status: "invalid", reason: "On a fresh run: A control broke.", runs: "a" },
    ],
    [
      "a parent that does not score is not the attempt's fault",
      { attempt: [90], base: [CRASH] },
      {
        ...scored(90),
        status: "no-gain",
        reason: "Not confirmed, since what it was compared with did not score. It crashed.",
        runs: "abb",
      },
    ],
  ])("%s", async ([, setup, expected]) => expect(await attemptOf(50, setup)).toEqual(expected));
});

describe("the final confirmation", () => {
  const FINAL = { type: "final", n: 1, confirmed: false, reachesBar: false };

  test.for([
    [40, [40], true, "a"],
    [41, [41], false, "a"],
    [0, [0], true, "a"],
    [30, [30 + 1e-8], true, "a"],
    [40, [CRASH, 40], true, "aa"],
  ])("an exact %d stands when fresh runs give %j", async ([score, attempt, reachesBar, runs]) => {
    expect(await finalOf(score, { samples: EXACT, attempt })).toEqual({
      ...FINAL,
      confirmed: true,
      reachesBar,
      reason: "Confirmed: a fresh run gave the same score.",
      score,
      readings: { queries: attempt.at(-1) },
      runs,
    });
  });

  test.for([
    [[BROKEN, 40], "A control broke.", "a"],
    [[CRASH, CRASH, 40], "It crashed.", "aa"],
  ])("an exact score falls when fresh runs give %j", async ([attempt, why, runs]) => {
    expect(await finalOf(40, { samples: EXACT, attempt })).toEqual({
      ...FINAL,
      reason: `On a fresh run: ${why}`,
      runs,
    });
  });

  const FIVE = "ab".repeat(5);

  test.for([
    ["an exact score that moves is taken for noisy", { samples: EXACT, attempt: [40.000001] }, true, false, `a${FIVE}`],
    ["a noisy one takes five pairs", { attempt: [40] }, true, true, FIVE],
    ["the fresh runs decide whether the bar is reached", { attempt: [41] }, true, false, FIVE],
    ["min_gain has no part in it", { minGain: 70, attempt: [40] }, true, true, FIVE],
    ["a loss gets five pairs too", { attempt: [101] }, false, false, FIVE],
    ["a gain within the noise gets eight", { attempt: [99.5] }, false, false, "ab".repeat(8)],
    ["the bar is not reached when the base reaches it too", { attempt: [40], base: [40] }, false, false, FIVE],
  ])("%s", async ([, setup, confirmed, reachesBar, runs]) => {
    expect(await finalOf(40, setup)).toEqual({
      ...FINAL,
      ...scored(setup.attempt[0]),
      confirmed,
      reachesBar,
      reason: expect.stringMatching(confirmed ? /^Confirmed: / : /^A seeming gain was not confirmed: /),
      runs,
    });
  });
});

describe("which attempt awaits it", () => {
  const attempt = (n, score) => ({ type: "attempt", n, parent: 0, status: "improved", commit: "c", ...scored(score) });
  const final = (n, reachesBar) => ({ type: "final", n, confirmed: true, reachesBar });

  test.for([
    ["none of no attempts", [], [undefined, undefined]],
    ["the best, only at the end", [attempt(1, 90), attempt(2, 80)], [undefined, 2]],
    ["and only once", [attempt(1, 80), final(1, false)], [undefined, undefined]],
    ["the first that seems to reach the bar, at once", [attempt(1, 90), attempt(2, 40), attempt(3, 30)], [2, 2]],
    ["the next, when that one did not", [attempt(1, 40), attempt(2, 30), final(1, false)], [2, 2]],
    ["none, when that one did", [attempt(1, 40), attempt(2, 30), final(1, true)], [undefined, undefined]],
  ])("%s", ([, entries, expected]) => {
    expect([false, true].map((ending) => awaitingFinal(history({}, ...entries), ending)?.n)).toEqual(expected);
  });
});

describe("the bar", () => {
  const isOne = (address) => ({ address, op: "==", limit: 1 });
  const conditions = [BAR, ...["a", "b", "c"].map(isOne), { ...isOne("rows"), control: true }];
  const HOLDING = [{}, { a: 1 }, { a: 1, c: 1 }, { a: 1, b: 1, c: 1 }];

  test.for([
    ["all", [false, false, false, true]],
    ["2-of-3", [false, false, true, true]],
    ["any", [false, true, true, true]],
  ])("rule %s counts the other claims, and no control", ([rule, expected]) => {
    const met = (more) => HOLDING.map((held) => meetsBar({ ...held, ...more }, { conditions, rule }));
    expect([met({ queries: 40, rows: 1 }), met({ queries: 40 })]).toEqual([expected, expected]);
    expect(met({ queries: 41, rows: 1 })).toEqual([false, false, false, false]);
  });

  test.for(["all", "any"])("rule %s asks for nothing when there are no other claims", (rule) =>
    expect(meetsBar({ queries: 40 }, { conditions: [BAR], rule })).toBe(true),
  );
});
