// What could not be found out is never written down as an answer.
import { describe, expect, test } from "vitest";
import { environmentFault } from "../../src/core/fault.ts";
import { claimedDeadEnds } from "../../src/search/prompt/dead-end-guidance.ts";
import { attempt, BAR, condition, historyAfter } from "../support/night/ledger.ts";
import { CRASHES, FakeNight } from "../support/night/night.ts";
import { crash, LOST } from "../support/night/scorer.ts";

const NOISY = { samples: [119, 121, 120, 119, 121] };
const tried = (queries) => ({ code: { prints: { queries } }, text: "TRIED: one join" });

/** The base fails whenever it is scored as a rival, and never when it is asked by itself. */
function asRivalOnly(night, command = "scorer") {
  let failures = 0;
  return (run) => {
    if (run.command !== command || run.commit !== "base" || failures++ % 3 === 2) return undefined;
    return night.calls.length > 0 ? crash("no device") : undefined;
  };
}
const losing = (command) => () => (run) => (run.command === command && run.commit !== "base" ? LOST : undefined);
const unusable = () => (run) => {
  if (run.commit !== "base") throw environmentFault("git failed", "Mend it.");
};
const HELD_OUT = { start: { heldOutSamples: [120] } };

const CAUSES = [
  ["its parent does not score", "rival", asRivalOnly],
  ["the base does not score on the held-out data", "rival", (night) => asRivalOnly(night, "holdout"), HELD_OUT],
  ["a launcher loses its test", "machine", losing("test")],
  ["a launcher loses its scoring", "machine", losing("scorer")],
  ["a launcher loses its held-out scoring", "machine", losing("holdout"), HELD_OUT],
  ["the scorer's workspace cannot be used", "machine", unusable],
];

test.for(CAUSES)(
  "when %s, it has no score, and the next run judges it with no worker",
  async ([, cause, fault, setup]) => {
    const night = new FakeNight([tried(40), 130], setup);
    night.interfere = fault(night);
    await night.run(1);
    const [first] = night.history.attempts;
    expect([first, "score" in first, night.best]).toMatchObject([{ status: "undecided", cause }, false, null]);
    expect([claimedDeadEnds(night.history), night.summary]).toEqual([
      [],
      expect.stringContaining("1 attempt could not be judged (1)"),
    ]);

    night.interfere = () => undefined;
    await night.run(1);
    expect([night.statuses, night.stop, night.calls]).toEqual([["improved"], "bar-reached", [1]]);
    expect(night.history.attempts[0].tried).toBe("one join");
  },
);

test.for(CAUSES)("when %s only for a moment, it is decided at once", async ([, , fault, setup]) => {
  const night = new FakeNight([40], setup);
  const interfere = fault(night);
  const tries = () => night.runs.filter(({ command, commit }) => command === "test" && commit !== "base").length;
  night.interfere = (run) => (tries() < 3 ? interfere(run) : undefined);
  expect([(await night.run(1)).statuses, tries()]).toEqual([["improved"], 3]);
});

test("code that fails by itself is refused after one try", async () => {
  const night = await new FakeNight([{ code: { fails: { scorer: crash("row 7") } } }]).run(1);
  expect([night.statuses, night.runs.map(({ command, commit }) => `${command} ${commit}`)]).toEqual([
    ["rejected"],
    ["test c1", "scorer c1", "scorer base"],
  ]);
});

test("one that the budget cut short is not tried again until the next run, which needs no budget for it", async () => {
  const late = () => {
    night.now += 9 * 3600;
    return 90;
  };
  const night = new FakeNight([late], { start: NOISY });
  await night.run();
  expect([night.history.attempts, night.runs.length]).toMatchObject([[{ status: "undecided", cause: "budget" }], 3]);
  expect([(await night.run()).statuses, night.summary]).toEqual([
    ["improved"],
    expect.stringContaining("The gain is confirmed"),
  ]);
});

test("it is no parent, no stall, and no reason to discard the same code", async () => {
  const same = { code: { prints: { queries: 90 }, note: 0 } };
  const night = new FakeNight([same, same], { settings: { mode: "explore" }, terms: { stall: 1 } });
  night.interfere = ({ commit }) => (commit === "c1" ? LOST : undefined);
  expect((await night.run(2)).history.attempts).toMatchObject([
    { status: "undecided" },
    { status: "improved", parent: 0 },
  ]);
});

test("five in a row that the machine could not judge end the night", async () => {
  const night = new FakeNight();
  night.interfere = losing("scorer")();
  expect([(await night.run()).stop, night.statuses]).toEqual(["failing", Array(5).fill("undecided")]);
});

test("a parent that no longer scores falls, and the base takes its place for the child", async () => {
  const night = new FakeNight([100, 80, 110]);
  night.interfere = ({ commit }) => (commit === "c1" && night.calls.length > 1 ? crash("no device") : undefined);
  expect((await night.run(3)).history.attempts).toMatchObject([
    { status: "improved" },
    { status: "undecided", parent: 1 },
    { status: "improved", parent: 0 },
  ]);
  await night.run(3);
  expect([night.best, night.history.attempts[1].reason]).toEqual([
    { attempt: 2, score: 80 },
    "Better than its parent's 120. Its parent no longer stands, so the base took its place.",
  ]);
});

test("the owner can reject it, and it is then not judged again", async () => {
  const night = new FakeNight([90]);
  night.interfere = losing("scorer")();
  (await night.run(1)).entries.push({ type: "reject", n: 1, by: "Owner" });
  night.runs.length = 0;
  expect([(await night.run(1)).statuses, night.runs]).toEqual([["withdrawn"], []]);
});

test("a confirmation that settles nothing is no dead end, and the next run makes it again", async () => {
  const night = new FakeNight([tried(90), CRASHES]);
  night.interfere = ({ commit }) => (commit === "c1" && night.calls.length > 1 ? LOST : undefined);
  await night.run(2);
  expect([night.history.finals.get(1), claimedDeadEnds(night.history)]).toMatchObject([
    { confirmed: false, undecided: "machine" },
    [],
  ]);
  night.interfere = () => undefined;
  expect((await night.run(2)).summary).toContain("The gain is confirmed");
});

test("a noisy control that the budget leaves open is neither held nor broken", async () => {
  const rss = condition("rss", "<=", 1050, { control: true, paired: true, relative: { factor: 1.05, offset: 0 } });
  const statusWith = async (hours) => {
    const late = () => {
      night.now += hours * 3600;
      return 90;
    };
    const night = new FakeNight([late], {
      terms: { conditions: [BAR, rss] },
      base: { prints: { queries: 120, rss: 1000 } },
      start: { readings: { queries: 120, rss: 1000 } },
    });
    let runs = 0;
    night.interfere = ({ commit, command }) =>
      commit === "c1" && command === "scorer" && ++runs === 2 ? { rss: 2000 } : undefined;
    return (await night.run(1)).statuses;
  };
  expect([await statusWith(9), await statusWith(1)]).toEqual([["undecided"], ["improved"]]);
});

describe("an older ledger's line", () => {
  const vote = (verdict) => ({ verdict, counterexample: "" });
  const read = (more, ...after) => historyAfter([attempt(1, 40, more), ...after]).attempts[0];

  test.for([
    [{ status: "no-gain", unsettled: true }, "rival"],
    [{ status: "no-gain", unsettled: true, reason: "Not confirmed, since the budget ran out." }, "budget"],
    [{ status: "refuted", votes: ["stands", "unreadable", "unreadable"].map(vote) }, "skeptics"],
    [{ status: "failed", cause: "crash" }, "machine"],
  ])("%j is undecided", ([line, cause]) => {
    expect([read(line), read(line).score]).toMatchObject([{ status: "undecided", cause, commit: "c1" }, undefined]);
  });

  test.for([
    { status: "no-gain" },
    { status: "failed" },
    { status: "refuted", votes: ["refuted", "unreadable"].map(vote) },
  ])("%j stays as it is", (line) => expect(read(line)).toEqual(attempt(1, 40, line)));

  test("stays as it is when it was confirmed later", () => {
    const final = { type: "final", n: 1, confirmed: true, reachesBar: true, reason: "" };
    expect(read({ status: "no-gain", unsettled: true }, final)).toMatchObject({ status: "no-gain", score: 40 });
  });
});
