// Whether a number is a gain, with the scorer's answers written out beforehand.
import { describe, expect, test } from "vitest";
import { usualDeviation } from "../../src/scoring/stats/noise.ts";
import { evidenceAfter, medianInterval } from "../../src/scoring/stats/sign-test.ts";
import { judgeAttempt, judgeFinal } from "../../src/search/judge/decide.ts";
import { meetsBar } from "../../src/search/ledger/bar.ts";
import { historyOf } from "../../src/search/ledger/history.ts";
import { finalLine } from "../../src/search/ledger/lines.ts";
import { awaitingFinal } from "../../src/search/night/next.ts";

const BAR = { address: "queries", op: "<=", limit: 40, discriminates: true };
const EXACT = [100, 100, 100];
const NOISY = [99, 101, 100, 99, 101, 100, 99, 101, 100];
const CRASH = { status: "rejected", reason: "It crashed." };
const BROKEN = { status: "invalid", reason: "A control broke." };

const history = ({ samples = NOISY, direction = "min", minGain = 0, times, entries = [] }, ...more) =>
  historyOf([
    { type: "start", commit: "base", objective: { address: "queries", direction, bar: 40 }, samples },
    { type: "terms", conditions: [BAR], rule: "all", minGain, times },
    ...entries,
    ...more,
  ]);

const measured = (answer) => (typeof answer === "number" ? { readings: { queries: answer } } : answer);
const scored = (score) => ({ score, readings: { queries: score } });

/** Gives each commit's answers in turn, and then its last one again. `runs` spells out who was scored: `a` or `b`. */
async function judged(judge, { attempt = [], base = [100], random = () => 0.5, pairsPaid = 1000 }) {
  const left = { attempt: [...attempt], base: [...base] };
  let runs = "";
  const seeds = [];
  const measure = async (commit, seed) => {
    runs += commit[0];
    seeds.push(seed);
    return measured(left[commit].length > 1 ? left[commit].shift() : left[commit][0]);
  };
  return { ...(await judge({ measure, random, canPay: () => runs.length < 2 * pairsPaid })), runs, seeds };
}

function attemptOf(setup) {
  const known = history(setup);
  return judged((trial) => judgeAttempt(known, trial, "attempt", known.base, setup.agentSeconds), setup);
}

const finalOf = (score, setup) =>
  judged(async (trial) => {
    const known = history(setup);
    return finalLine(1, await judgeFinal(known, trial, { n: 1, score, commit: "attempt" }), known.terms);
  }, setup);
const pairs = (n) => "ab".repeat(n);

describe("with an exact scorer", () => {
  const CHECKED = [{ type: "attempt", n: 1, parent: 0, status: "no-gain", pairs: [[1, 101, 100]] }];

  test.for([
    [99, {}, "improved", "Better than its parent's 100.", "ab"],
    [99, { entries: CHECKED }, "improved", "Better than its parent's 100.", "ab"],
    [100, {}, "no-gain", "The same as its parent's 100.", "a"],
    [101, {}, "no-gain", "Worse than its parent's 100.", "ab"],
    [101, { entries: CHECKED }, "no-gain", "Worse than its parent's 100.", "a"],
    [101, { direction: "max" }, "improved", "Better than its parent's 100.", "ab"],
    [99, { direction: "max" }, "no-gain", "Worse than its parent's 100.", "ab"],
    [95, { minGain: 5 }, "no-gain", "Within min_gain of its parent's 100.", "ab"],
    [94.999, { minGain: 5 }, "improved", "Better than its parent's 100.", "ab"],
    [
      0.3,
      { samples: [0.4, 0.4, 0.4], base: [0.4], minGain: 0.1 },
      "no-gain",
      "Within min_gain of its parent's 0.4.",
      "ab",
    ],
    [1e-15, { samples: [2e-15, 2e-15, 2e-15], base: [2e-15] }, "improved", "Better than its parent's 2e-15.", "ab"],
    [0, { samples: [0, 0, 0], base: [0] }, "no-gain", "The same as its parent's 0.", "a"],
  ])("%d, with %j, is %s", async ([score, setup, status, reason, runs]) => {
    const result = await attemptOf({ samples: EXACT, attempt: [score], ...setup });
    expect([result, result.noisy]).toMatchObject([{ ...scored(score), status, reason, runs }, undefined]);
  });

  test("a change outside the code is no gain, and makes the scorer noisy from there on", async () => {
    const { runs: _, seeds: __, ...result } = await attemptOf({ samples: EXACT, attempt: [50], base: [50] });
    expect(result).toMatchObject({ status: "no-gain", score: 100, noisy: true });
    expect([
      history({ samples: EXACT }).isNoisy,
      history({ samples: EXACT }, { type: "attempt", n: 1, ...result }).isNoisy,
    ]).toEqual([false, true]);
  });

  test("a true gain is still found when the machine has become slower", async () => {
    expect(await attemptOf({ samples: EXACT, attempt: [180], base: [200] })).toMatchObject({
      status: "improved",
      score: 90,
    });
  });
});

test.for([EXACT, NOISY].flatMap((samples) => [CRASH, BROKEN].map((first) => ({ samples, first }))))(
  "a first run that is $first.status stands, with no second try",
  async ({ samples, first }) =>
    expect(await attemptOf({ samples, attempt: [first, 90] })).toMatchObject({ ...first, runs: "a" }),
);

describe("with a noisy scorer, fresh pairs decide", () => {
  test.for([
    ["a clear gain takes four", { attempt: [90] }, "improved", 90, 4],
    ["so it does under max", { direction: "max", attempt: [110] }, "improved", 110, 4],
    ["a loss ends after two", { attempt: [101] }, "no-gain", 101, 2],
    ["a machine that got faster is no gain", { attempt: [90], base: [90] }, "no-gain", 100, 3],
    ["a gain is carried over as a ratio", { attempt: [45], base: [50] }, "improved", 90, 4],
    [
      "below zero, as a difference",
      { samples: NOISY.map((n) => n - 200), attempt: [-60], base: [-50] },
      "improved",
      -110,
      4,
    ],
    ["one stalled run does not hide a gain", { attempt: [300, 90] }, "improved", 90, 9],
    ["nor does the parent's make one", { attempt: [100], base: [300, 100] }, "no-gain", 100, 6],
    ["a sure gain of more than min_gain is one", { minGain: 10, attempt: [89.5] }, "improved", 89.5, 4],
  ])("%s", async ([, setup, status, score, n]) => {
    expect(await attemptOf(setup)).toMatchObject({ status, ...scored(score), runs: pairs(n) });
  });

  test("a sure gain of just min_gain is none", async () => {
    expect((await attemptOf({ minGain: 10, attempt: [90] })).status).toBe("no-gain");
  });

  test("each pair has a new seed and its own order, and both are kept", async () => {
    const draws = [0.25, 0.9, 0.5, 0.1, 0.75, 0.1, 0.125, 0.9];
    const result = await attemptOf({ attempt: [90], random: () => draws.shift() });
    const seeds = [0.25, 0.5, 0.75, 0.125].map((draw) => draw * 2 ** 31);
    expect(result).toMatchObject({
      runs: "abbabaab",
      seeds: seeds.flatMap((seed) => [seed, seed]),
      pairs: seeds.map((seed) => [seed, 90, 100]),
    });
  });

  test.for([
    ["one crash is forgiven", { attempt: [90, CRASH, 90] }, { status: "improved", runs: `aba${pairs(3)}` }],
    ["the parent's too", { attempt: [90], base: [CRASH, 100] }, { status: "improved", runs: `abb${pairs(3)}` }],
    [
      "a second is not",
      { attempt: [90, CRASH, 90, CRASH, 90] },
      { status: "rejected", reason: "On a fresh run: It crashed.", runs: "abaaba" },
    ],
    [
      "a broken control never is",
      { attempt: [90, BROKEN, 90] },
      { status: "invalid", reason: "On a fresh run: A control broke.", runs: "aba" },
    ],
    [
      "a parent that does not score is not the attempt's fault",
      { attempt: [90], base: [CRASH] },
      {
        status: "undecided",
        cause: "rival",
        reason: "Not confirmed, since what it was compared with did not score. It crashed.",
        runs: "abb",
      },
    ],
    [
      "a verdict that the budget cannot pay for is not guessed",
      { attempt: [90], pairsPaid: 3 },
      { status: "undecided", reason: expect.stringMatching(/^Not confirmed, since the budget/), runs: pairs(3) },
    ],
  ])("%s", async ([, setup, expected]) => expect(await attemptOf(setup)).toMatchObject(expected));
});

describe("the final confirmation", () => {
  test.for([
    [40, [40], true, "ab"],
    [41, [41], false, "ab"],
    [0, [0], true, "ab"],
    [30, [30 + 1e-8], true, "ab"],
    [40, [CRASH, 40], true, "aab"],
  ])("an exact %d stands when fresh runs give %j", async ([score, attempt, reachesBar, runs]) => {
    expect(await finalOf(score, { samples: EXACT, attempt })).toMatchObject({
      confirmed: true,
      reachesBar,
      score,
      runs,
    });
  });

  test.for([
    [[BROKEN, 40], "A control broke.", "a"],
    [[CRASH, CRASH, 40], "It crashed.", "aa"],
  ])("an exact score falls when fresh runs give %j", async ([attempt, why, runs]) => {
    expect(await finalOf(40, { samples: EXACT, attempt })).toMatchObject({
      confirmed: false,
      reachesBar: false,
      reason: `On a fresh run: ${why}`,
      runs,
    });
  });

  const FAILED = [{ type: "final", n: 7, confirmed: false }];

  test.for([
    [
      "an exact score that moves is taken for noisy",
      { samples: EXACT, attempt: [40.000001] },
      { confirmed: true, reachesBar: false, noisy: true, runs: pairs(11) },
    ],
    [
      "an exact score falls when the base now has it too",
      { samples: EXACT, attempt: [40], base: [40] },
      { confirmed: false, noisy: true },
    ],
    [
      "a noisy one takes ten pairs",
      { attempt: [40] },
      { confirmed: true, reachesBar: true, interval: [40, 40], runs: pairs(10) },
    ],
    ["and more after one that failed", { attempt: [40], entries: FAILED }, { confirmed: true, runs: pairs(12) }],
    [
      "a faster machine does not reach the bar",
      { attempt: [40], base: [80] },
      { confirmed: true, reachesBar: false, score: 50 },
    ],
    ["a slower one does not miss it", { attempt: [80], base: [200] }, { confirmed: true, reachesBar: true, score: 40 }],
    ["min_gain has no part in it", { minGain: 70, attempt: [40] }, { confirmed: true }],
    ["a loss is none", { attempt: [101] }, { confirmed: false, reachesBar: false }],
    [
      "nor is one that could not be paid for",
      { attempt: [40], pairsPaid: 9 },
      { confirmed: false, undecided: "budget" },
    ],
  ])("%s", async ([, setup, expected]) => expect(await finalOf(40, setup)).toMatchObject(expected));

  test("one that could not be paid for is tried again by the next run", () => {
    const unpaid = [
      { type: "attempt", n: 1, parent: 0, status: "improved", ...scored(50) },
      { type: "final", n: 1, confirmed: false, unpaid: true },
    ];
    const again = { type: "terms", conditions: [BAR], rule: "all", minGain: 0 };
    expect(
      [history({}, ...unpaid), history({}, ...unpaid, again)].map((known) => awaitingFinal(known, true)?.n),
    ).toEqual([undefined, 1]);
  });
});

describe("the sign test", () => {
  test("is a fair bet: one more coin leaves the evidence as it was, on average", () => {
    for (const [wins, losses] of [
      [0, 0],
      [3, 1],
      [20, 9],
    ])
      expect((evidenceAfter(wins + 1, losses) + evidenceAfter(wins, losses + 1)) / 2).toBeCloseTo(
        evidenceAfter(wins, losses),
        9,
      );
    expect(evidenceAfter(0, 0)).toBe(1);
  });

  test("gives no interval from a few values, and leaves outliers out of one from many", () => {
    const upTo = (n) => Array.from({ length: n }, (_, at) => at + 1);
    expect([medianInterval(upTo(6)), medianInterval(upTo(7)), medianInterval([...upTo(19), 1e6])]).toEqual([
      undefined,
      [1, 7],
      [4, 17],
    ]);
  });

  test("the default min_gain is not blinded by a cold repeat", () => {
    expect([[130, 100, 101], [130, ...NOISY], EXACT].map(usualDeviation)).toEqual([2.22, 2.22, 0]);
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

describe("with a quick scorer, pairs are cheap beside the agent's call", () => {
  const times = { run: 0.1, night: 28_800, attempt: 1200 };

  test("two lost pairs on a machine that has become busy dismiss nothing", async () => {
    const result = await attemptOf({ times, attempt: [150, 120, 90], base: [100, 105, 100] });
    expect(result).toMatchObject({ status: "improved", score: 90 });
  });

  test("on a quiet one they do", async () => {
    expect(await attemptOf({ times, attempt: [105] })).toMatchObject({ status: "no-gain", runs: pairs(2) });
  });

  test("after a fiftyfold gain, a halving still counts", async () => {
    expect((await attemptOf({ times, attempt: [1], base: [2] })).status).toBe("improved");
  });

  test("a real gain that is below the owner's min_gain is called so, after few pairs", async () => {
    expect(await attemptOf({ times, minGain: 10, attempt: [92] })).toMatchObject({
      status: "no-gain",
      reason: expect.stringMatching(/^It is a real gain, but no more than min_gain/),
      runs: pairs(4),
    });
  });
});

describe("with a slow scorer", () => {
  const times = { run: 300, night: 28_800, attempt: 1200 };
  const lost = (n, pairs) => ({ type: "attempt", n, parent: 0, status: "no-gain", pairs });
  const entries = [lost(1, [[1, 105, 100]])];
  const longAgo = [...entries, ...[2, 3, 4, 5, 6, 7, 8, 9].map((n) => lost(n))];

  test.for([
    ["the first idea is paired", { attempt: [105] }, "no-gain", "ab"],
    ["a loss takes one run", { entries, attempt: [105] }, "no-gain", "a"],
    ["so does no change", { entries, attempt: [100] }, "no-gain", "a"],
    ["and a clear gain", { entries, attempt: [85] }, "improved", "a"],
    ["a close one is paired", { entries, attempt: [96] }, "improved", "ab"],
    ["luck is found out", { entries, attempt: [98.2, 101] }, "no-gain", "abab"],
    ["the parent is scored again now and then", { entries: longAgo, attempt: [105] }, "no-gain", "ab"],
    ["which finds a gain on a slower machine", { entries: longAgo, attempt: [110], base: [130] }, "improved", "abab"],
    [
      "a stall of the parent's makes no gain",
      { entries: longAgo, attempt: [100], base: [300, 100] },
      "no-gain",
      "abab",
    ],
    ["nor is it trusted later", { entries: [...entries, lost(2, [[1, 400, 300]])], attempt: [100] }, "no-gain", "ab"],
    ["an exact gain takes one run", { entries, samples: EXACT, attempt: [99] }, "improved", "a"],
  ])("%s", async ([, setup, status, runs]) =>
    expect(await attemptOf({ times, ...setup })).toMatchObject({ status, runs }),
  );

  test("the result still takes ten pairs", async () => {
    expect(await finalOf(40, { times, attempt: [40] })).toMatchObject({ confirmed: true, runs: pairs(10) });
  });
});
