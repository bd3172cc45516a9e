// What breaks in the night through no fault of an attempt, and what only looks like that.
import { describe, expect, test } from "vitest";
import { environmentFault } from "../../src/core/fault.ts";
import { CRASHES, FakeNight, hang, LIMITED, SIGNED_OUT } from "../support/night/night.ts";
import { crash } from "../support/night/scorer.ts";

const FULL = () => {
  throw new Error("ENOSPC: no space left on device, write");
};
const failing = (failure, note) => ({ code: { fails: { scorer: failure }, note } });

/** A night in which a move takes away something that `command` needs, until there have been `waits` waits. */
function withDevice(moves, { command = "scorer", waits = 1, effect = crash("no device"), ...setup } = {}) {
  let isGone = false;
  const unplug = (move) => () => {
    isGone = night.waits.length === 0;
    return move;
  };
  const night = new FakeNight(moves(unplug), setup);
  night.interfere = (run) => (isGone && run.command === command ? effect : undefined);
  night.onWait = (count) => {
    isGone &&= count < waits;
  };
  return night;
}

describe("a provider", () => {
  test("that is overloaded is waited for, longer each time", async () => {
    const night = new FakeNight([() => (night.calls.length > 7 ? 90 : LIMITED)]);
    await night.run(1);
    expect([night.statuses, night.waits]).toEqual([["improved"], [5, 15, 45, 135, 405, 900, 900]]);
  });

  test("that is still limited when the budget ends has failed no attempt", async () => {
    const night = await new FakeNight([LIMITED], { settings: { budget_hours: 0.1 } }).run();
    expect([night.stop, night.statuses]).toEqual(["budget", []]);
  });

  test("that has signed one worker out ends the waits of those beside it", async () => {
    const night = new FakeNight([LIMITED, () => new Promise(setImmediate).then(() => SIGNED_OUT)], {
      settings: { parallel: 2 },
    });
    night.onWait = (_, signal) => hang(signal);
    expect([(await night.run()).stop, night.waits]).toEqual(["signed-out", [5]]);
  });
});

describe("a scorer that dies", () => {
  test.for(["scorer", "test", "holdout"])(
    "is waited for, and the attempt is judged afterwards: %s",
    async (command) => {
      const start = { heldOutSamples: [120] };
      const night = await withDevice((unplug) => [unplug(90)], { command, waits: 3, start }).run(1);
      expect([night.statuses, night.waits, night.calls]).toEqual([["improved"], [5, 15, 45], [1]]);
      expect(night.said.join().includes("no device")).toBe(command !== "holdout");
    },
  );

  test("while a result is being confirmed does not void it", async () => {
    const night = await withDevice((unplug) => [90, unplug(CRASHES)]).run(2);
    expect([night.summary, night.waits]).toEqual([expect.stringContaining("The gain is confirmed"), [5]]);
  });

  test("for good, as the best is confirmed, stops the run as that", async () => {
    const night = await withDevice((unplug) => [90, unplug(CRASHES)], { waits: 1e9 }).run(2);
    expect([night.stop, night.summary]).toEqual(["scorer-down", expect.stringContaining("not yet confirmed")]);
  });

  const brokenThrice = (unplug) => [unplug(50), { code: { prints: { queries: 10, wrong_rows: 1 } } }, 90];

  test("by breaking a control is doubted at the third attempt in a row, and the two before are judged again", async () => {
    const night = await withDevice(brokenThrice, { effect: { wrong_rows: 9 } }).run(3);
    expect([night.statuses, night.best.score, night.calls]).toEqual([
      ["improved", "invalid", "improved"],
      50,
      [1, 2, 3],
    ]);
  });

  test("and never comes back leaves those two undecided, not blamed", async () => {
    const night = await withDevice(brokenThrice, { effect: { wrong_rows: 9 }, waits: 1e9 }).run(3);
    expect([night.stop, night.statuses]).toEqual(["scorer-down", ["undecided", "undecided"]]);
  });
});

test.for([
  ["connect ECONNREFUSED", ["rejected", "rejected", "discarded"]],
  ["row 7 is wrong", ["rejected", "discarded", "discarded"]],
])("the same code after a rejection for %s: %j", async ([words, expected]) => {
  expect((await new FakeNight(Array(3).fill(failing(crash(words), 0))).run(3)).statuses).toEqual(expected);
});

describe("a full disk", () => {
  test.for([
    ["under the ledger", "attempt", [5]],
    ["that has room for the base, but not for a worker beside it,", "open", [5, 15, 45, 135, 405]],
    ["under the owner's repository", "save", [5, 15]],
  ])("%s is waited out, and nothing is lost", async ([, under, waits]) => {
    const night = new FakeNight([90]);
    night.onDisk = (what) => what === under && night.waits.length < waits.length && FULL();
    await night.run(1);
    expect([night.statuses, night.waits, night.calls]).toEqual([["improved"], waits, [1]]);
  });

  test("under the worker is waited out, and the attempt is made again", async () => {
    const full = { failure: "exited with code 1: No space left on device" };
    const night = withDevice((unplug) => [(task) => (night.calls.length > 1 ? 90 : unplug(full)(task))]);
    expect([(await night.run(1)).statuses, night.calls]).toEqual([["improved"], [1, 1]]);
  });

  test("that leaves no room for the last line either is the run's error", async () => {
    const night = new FakeNight([90]);
    night.onDisk = FULL;
    await expect(night.run(1)).rejects.toThrow(/^ENOSPC/);
  });
});

test("a workspace that a worker wrecked costs its attempt, and one that cannot be made ends the run", async () => {
  const refusing = (under) => {
    const night = new FakeNight([90, 80]);
    night.onDisk = (what) => {
      if (what === under && night.calls.length < 2) throw environmentFault("git failed", "Mend it.");
    };
    return night.run(2);
  };
  expect((await refusing("save")).history.attempts).toMatchObject([
    { status: "failed", reason: "Its workspace could not be used: git failed" },
    { status: "improved" },
  ]);
  await expect(refusing("open")).rejects.toThrow("git failed");
});
