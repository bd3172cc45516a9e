// The loop, from the first attempt to the stop.
import { describe, expect, test } from "vitest";
import { BAR, condition } from "../support/night/ledger.ts";
import { CRASHES, FakeNight, FOR, hang, TOUCH } from "../support/night/night.ts";
import { crash } from "../support/night/scorer.ts";

const parents = ({ history }) => history.attempts.map(({ parent }) => parent);

describe("it stops", () => {
  test("as failing after five in a row, and a new run tries again", async () => {
    const night = await new FakeNight([CRASHES, TOUCH, ...Array(5).fill(CRASHES)]).run(20);
    expect([night.stop, night.statuses.length]).toEqual(["failing", 7]);
    expect([(await night.run(8)).stop, night.statuses.length]).toEqual(["attempts", 8]);
  });

  test("at the budget, which is read between attempts and is not renewed by a new run", async () => {
    const slow = () => {
      night.now += 2;
      return 90;
    };
    const night = new FakeNight([slow], { settings: { budget_hours: 0.0005 } });
    for (const _ of [1, 2]) expect([(await night.run()).stop, night.statuses]).toEqual(["budget", ["improved"]]);
  });

  test("in time to confirm a noisy result, and does not start again once that is done", async () => {
    const slow = () => {
      night.now += 3590;
      return 90;
    };
    const night = new FakeNight([slow], { settings: { budget_hours: 1 }, start: { samples: [119, 120, 121] } });
    expect([(await night.run()).stop, night.calls, night.history.finals.get(1).confirmed]).toEqual([
      "budget",
      [1],
      true,
    ]);
  });

  test.for([
    ["any", 2],
    ["1-of-2", 2],
    ["all", 3],
  ])("at the bar only when the other claims meet the rule %s", async ([rule, attempt]) => {
    const moves = [30, { code: { prints: { a: 1 } } }, { code: { prints: { a: 1, b: 1 } } }];
    const conditions = [BAR, condition("a", "==", 1), condition("b", "==", 1)];
    const night = await new FakeNight(moves, { terms: { conditions, rule } }).run(4);
    expect([night.stop, night.best.attempt]).toEqual(["bar-reached", attempt]);
  });

  test("at a stall, which counts from the last gain, and afresh in a new run; a long one is said", async () => {
    const night = await new FakeNight([TOUCH, 90], { terms: { stall: 5 } }).run();
    expect([night.stop, night.statuses.length, night.summary.includes("The last")]).toEqual(["stalled", 7, false]);
    expect([(await night.run()).statuses.length, night.summary]).toEqual([
      12,
      expect.stringContaining("The last 10 attempts gained nothing."),
    ]);
  });

  test("when watched data changes, with no verdict on the attempt that was under way", async () => {
    const tamper = () => {
      night.changedData = ["data"];
      return 40;
    };
    const night = new FakeNight([tamper]);
    expect([(await night.run()).stop, night.statuses]).toEqual(["tampered", []]);
  });

  test("when it is interrupted, and the attempt keeps its number", async () => {
    const halt = new AbortController();
    const night = new FakeNight([90, (_, signal) => Promise.all([hang(signal), halt.abort()])]);
    expect([(await night.run(9, {}, halt.signal)).stop, night.statuses]).toEqual(["interrupted", ["improved"]]);
    night.moves = [90, 40];
    expect([(await night.run(9)).stop, night.calls]).toEqual(["bar-reached", [1, 2, 2]]);
  });
});

test("from any line of its ledger, a run ends the same and calls no worker twice", async () => {
  const setup = { skeptics: [FOR] };
  const whole = await new FakeNight([90, 100, 40], setup).run();
  for (let kept = 2; kept < whole.entries.length; kept++) {
    const night = new FakeNight(whole.moves, setup);
    night.entries.splice(0, 1, ...whole.entries.slice(0, kept));
    for (const [commit, code] of whole.commits) night.commits.set(commit, code);
    const made = night.entries.filter(({ type }) => type === "unjudged").length;
    await night.run();
    expect([night.statuses, night.best, night.calls]).toEqual([whole.statuses, whole.best, [1, 2, 3].slice(made)]);
  }
});

test("a result survives one crash of the scorer", async () => {
  const night = new FakeNight([90]);
  const scorings = () => night.runs.filter(({ command, commit }) => command === "scorer" && commit === "c1").length;
  night.interfere = ({ commit }) => (commit === "c1" && scorings() === 2 ? crash("once") : undefined);
  expect([(await night.run(1)).best, scorings()]).toEqual([{ attempt: 1, score: 90 }, 3]);
});

test("a fluke falls, and an attempt that lost only to it counts", async () => {
  const night = new FakeNight([TOUCH, 80]);
  // It is lucky until the run is over, so attempt 2 is measured against its luck.
  night.interfere = ({ commit }) => (commit === "c1" && night.statuses.length < 2 ? { queries: 60 } : undefined);
  await night.run(2);
  expect([night.statuses, night.best, night.summary]).toEqual([
    ["improved", "no-gain"],
    { attempt: 2, score: 80 },
    expect.stringContaining("Attempt 1 seemed a gain"),
  ]);
});

test("a gain has to be more than min_gain", async () => {
  expect((await new FakeNight([115, 114], { terms: { minGain: 5 } }).run(2)).statuses).toEqual(["no-gain", "improved"]);
});

test("explore follows rank and visits, and an improvement that is behind the base is not the best", async () => {
  const night = await new FakeNight([130, 140, 150, 160, 125], { settings: { mode: "explore" } }).run(5);
  // Before attempt 4 the base has 1 + √3 / 16 and attempt 1 has 2/3 + √3 / 4, a little less.
  // Before attempt 5 they have 1 + 2 / 25 and 3/4 + 2 / 5.
  expect([night.statuses[4], parents(night), night.best]).toEqual(["improved", [0, 0, 0, 0, 1], null]);
});

test("past the bar it goes on, and its best is confirmed at the end", async () => {
  const night = await new FakeNight([40, 30, 35]).run(3);
  expect(night.statuses).toHaveLength(1);
  await night.run(3, { pastBar: true });
  expect([parents(night), night.stop]).toEqual([[0, 1, 2], "attempts"]);
  expect(night.summary).toContain("Attempt 2 took queries from 120 to 30. That reaches the bar of 40.");
});

describe("attempts side by side", () => {
  test("end when one of them reaches the bar", async () => {
    const night = await new FakeNight([(_, signal) => hang(signal), 40], { settings: { parallel: 2 } }).run();
    expect([night.stop, night.history.attempts]).toMatchObject(["bar-reached", [{ n: 2 }]]);
  });

  test.for([
    ["an exact scorer each", {}, 3],
    ["one noisy scorer between them", { start: { samples: [119, 121] } }, 1],
    ["a noisy scorer each, behind a launcher", { start: { samples: [119, 121] }, launcher: "srun" }, 3],
  ])("have %s, and are no more than were asked for", async ([, { start, launcher }, scorers]) => {
    const night = await new FakeNight([], { start, settings: { parallel: 3, launcher } }).run(5);
    expect([night.calls, night.scorers]).toEqual([[1, 2, 3, 4, 5], scorers]);
  });
});

test("a child that beat its parent is built on, however lucky the parent was", async () => {
  const night = new FakeNight([TOUCH, 100], { start: { samples: [119, 120, 121] } });
  night.interfere = ({ commit }) => (commit === "c1" && night.statuses.length < 1 ? { queries: 45 } : undefined);
  await night.run(3);
  expect([parents(night), night.best]).toEqual([[0, 1, 2], { attempt: 2, score: 100 }]);
});

test("with a slow scorer and held-out data, an idea takes about two runs, and the result is confirmed", async () => {
  const moves = Array.from({ length: 99 }, (_, n) => (n % 4 ? 125 : 115 - n / 2));
  const start = { samples: [119.9, 120, 120.1], heldOutSamples: [119.9, 120, 120.1] };
  const night = new FakeNight(moves, { start, terms: { times: { run: 300, night: 28_800, attempt: 1200 } } });
  night.interfere = ({ command }) => {
    if (command !== "test") night.now += 300;
  };
  await night.run();
  expect(night.history.finals.get(night.best.attempt).confirmed).toBe(true);
  expect(night.now / 300 / night.statuses.length).toBeLessThanOrEqual(2.2);
});

test.for([
  ["once", [1], "improved"],
  ["now and then", [1, 3], "rejected"],
  ["always", [1, 2, 3], "rejected"],
])("a test that fails %s", async ([, failing, status]) => {
  const night = new FakeNight([90]);
  const tests = () => night.runs.filter(({ command, commit }) => command === "test" && commit === "c1").length;
  night.interfere = ({ command, commit }) =>
    command === "test" && commit === "c1" && failing.includes(tests()) ? crash("the watcher timed out") : undefined;
  expect((await night.run(1)).statuses).toEqual([status]);
});

test("two gains that were made side by side are joined, with no worker", async () => {
  const night = await new FakeNight([80, 75], { settings: { parallel: 2 } }).run(4);
  const joined = night.history.attempts.find(({ replays }) => replays);
  expect([night.stop, night.best, night.calls.includes(joined.n)]).toEqual([
    "bar-reached",
    { attempt: joined.n, score: 35 },
    false,
  ]);
});
