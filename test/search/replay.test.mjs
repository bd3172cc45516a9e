import { expect, test } from "vitest";
import { gainsToCarry } from "../../src/search/ledger/replays.ts";
import { attempt, historyAfter } from "../support/night/ledger.ts";
import { FakeNight, TOUCH } from "../support/night/night.ts";

const needing = (needs, queries) => ({ code: { needs, prints: { queries } } });
const made = (night) =>
  night.history.attempts.map(({ parent, status, score, replays }) => [parent, status, score, replays?.name]);

test("after a rejection, each withdrawn gain is made again in turn, before any worker starts", async () => {
  const night = await new FakeNight([110, 90, TOUCH, 85, TOUCH, TOUCH, 60], { settings: { parallel: 1 } }).run(4);
  night.setup.settings.parallel = 2;
  await night.rule("reject", 1).run(7);
  expect(made(night).slice(4)).toEqual([
    [0, "improved", 100, "attempt 2"],
    [5, "improved", 95, "attempt 4"],
    [6, "improved", 60, undefined],
  ]);
  expect(night.calls).toEqual([1, 2, 3, 4, 7]);
  expect((await night.run(8)).history.attempts.filter(({ replays }) => replays)).toHaveLength(2);
});

test("a step that needs the rejected one is named, once, and uses up no attempt", async () => {
  const night = await new FakeNight([110, needing(1, 90), 80]).run(3);
  await night.rule("reject", 1).run(4);
  expect(made(night).slice(3)).toEqual([[0, "improved", 110, "attempt 3"]]);
  expect(night.summary).toContain("The change of attempt 2 was not made again. It does not apply cleanly.");
  expect((await night.run(5)).history.unapplied).toHaveLength(1);
});

test("that is done with the hours spent, and not beyond the attempts that were asked for", async () => {
  const night = await new FakeNight([110, 90]).run(2);
  expect((await night.rule("reject", 1).run(2)).best).toBeNull();
  expect(night.summary).toContain("What attempt 2 stood on is gone.");
  night.setup.settings = { budget_hours: 1e-9 };
  night.entries.at(-1).spent = 1;
  await night.run();
  expect([night.best, night.stop, night.history.finals.get(3).confirmed]).toEqual([
    { attempt: 3, score: 100 },
    "budget",
    true,
  ]);
});

test("a rejection that is taken back leaves nothing to make again", async () => {
  const night = await new FakeNight([110, 90]).run(2);
  expect(night.rule("reject", 1).rule("accept", 1).history.replays).toEqual([]);
});

const LINES = [
  attempt(1, 110),
  attempt(2, 110, { parent: 1, status: "no-gain" }),
  attempt(3, 110, { parent: 1, status: "no-gain" }),
  attempt(4, 90, { parent: 3 }),
  attempt(5, 80, { parent: 4, status: "invalid" }),
];

test("a step that gained nothing is made again only where a gain was built on it", () => {
  const { replays } = historyAfter([...LINES, { type: "reject", n: 1, by: "the owner" }]);
  expect(replays).toMatchObject([
    { commit: "c3", needs: undefined },
    { commit: "c4", needs: "c3" },
  ]);
});

test("a new ledger is handed the gains, but never one that the owner rejected", () => {
  const carried = (lines) => gainsToCarry(lines, historyAfter(lines)).map(({ commit }) => commit);
  expect(carried(LINES)).toEqual(["c1", "c3", "c4"]);
  expect(carried([...LINES, { type: "reject", n: 1, by: "the owner" }])).toEqual(["c3", "c4"]);
});
