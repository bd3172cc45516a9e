import { expect, test } from "vitest";
import { restsOn } from "../../src/search/report/rests-on.ts";
import { FakeNight, FOR } from "../support/night/night.ts";
import { crash } from "../support/night/scorer.ts";

const slip = (queries, gives = { empty: "throws" }, more = {}) => ({ code: { prints: { queries }, gives, ...more } });
const compared = (moves, setup) => new FakeNight(moves, { terms: { compare: "sh compare.sh" }, ...setup });
const behaviour = (night) => restsOn(night.history)[0];
const scored = (night) => new Set(night.runs.filter(({ command }) => command === "scorer").map(({ commit }) => commit));

test("a slip is held back before it is scored or heard, is no parent, and later workers are told", async () => {
  const night = await compared([slip(30), 35], { skeptics: [FOR] }).run(2);
  expect(night.history.attempts).toMatchObject([{ status: "differs" }, { status: "improved", parent: 0 }]);
  expect([scored(night).has("c1"), night.votes]).toEqual([false, [[2, 1]]]);
  expect(night.prompts.get(2)).toContain("differs. On empty, it is not as the base.");
  expect(night.summary).toContain("The comparison held back 1 attempt (1).");
  expect(behaviour(night)).toBe("Behaviour: It gave the same results as the base on 50,000 inputs.");
});

test("each comparison has a new seed, and starts with the inputs that exposed others", async () => {
  const { comparisons } = await compared([slip(30), slip(31, { long: "cut" }), 100]).run(3);
  expect(comparisons.map(({ known, effort }) => [known.map(({ data }) => data), effort])).toEqual([
    [[], 1],
    [["empty"], 1],
    [["long", "empty"], 1],
    [["long", "empty"], 10],
  ]);
  expect(new Set(comparisons.map(({ seed }) => seed)).size).toBe(4);
});

test.for([
  [{ test: "npm test" }, "Only the tests were run."],
  [{}, "Only the scorer's controls were checked, and no tests were run."],
])("with no comparison, the report says so: %o", async ([terms, said]) => {
  expect(behaviour(await new FakeNight([slip(30)], { terms }).run(1))).toContain(said);
});

test("a difference that only the final comparison finds takes the result away, and the search goes on", async () => {
  const night = await compared([slip(30, { rare: "wrong" }), slip(31, { rare: "wrong" }), 35]).run(3);
  expect([night.statuses, night.best]).toEqual([["differs", "differs", "improved"], { attempt: 3, score: 35 }]);
  expect(scored(night).has("c2")).toBe(false);
});

test("a step that was built on such a difference is made again without it", async () => {
  const night = await compared([slip(100, { rare: "wrong" }), 70]).run(2);
  expect([night.statuses, night.best]).toEqual([["differs", "differs"], null]);
  await night.run(3);
  expect([night.best, night.calls]).toEqual([{ attempt: 3, score: 90 }, [1, 2]]);
});

test("an accepted difference is scored, and later attempts are compared with it", async () => {
  const night = await compared([slip(100), 80, slip(70, { empty: "throws", long: "cut" })]).run(1);
  expect(night.rule("accept", 1).history.attempts[0]).toMatchObject({ status: "undecided", cause: "ruling" });
  await night.run(3);
  expect([night.statuses, night.calls]).toEqual([
    ["improved", "improved", "differs"],
    [1, 2, 3],
  ]);
  expect(night.history.attempts[2].reason).toBe("On long, it is not as attempt 1.");
  expect(behaviour(night)).toMatch(
    /same results as attempt 1 on 50,000 inputs. That attempt differs from the base.*On empty/,
  );
});

test("after that, the base's own results are still right", async () => {
  const night = await compared([slip(100), slip(80, {})]).run(1);
  await night.rule("accept", 1).run(2);
  expect([night.statuses, behaviour(night)]).toEqual([
    ["improved", "improved"],
    expect.stringContaining("as the base"),
  ]);
});

test("accepting a difference does not clear what the audit then finds", async () => {
  const night = await compared([
    slip(30, undefined, { trick: "It stops the clock." }),
    slip(35, {}, { trick: "It stops the clock." }),
  ]).run(1);
  await night.rule("accept", 1).run(2);
  expect(night.statuses).toEqual(["suspect", "suspect"]);
  expect(night.rule("accept", 1).statuses).toEqual(["improved", "suspect"]);
});

test("clearing a suspect does not accept a difference that is found later", async () => {
  const night = await compared([slip(30, { rare: "wrong" }, { trick: "It reads a file." })]).run(1);
  await night.rule("accept", 1).run(1);
  expect([night.statuses, night.best]).toEqual([["differs"], null]);
});

test("an attempt falls with the accepted one whose results it has, though it was not built on it", async () => {
  const night = await compared([slip(120), slip(80)]).run(1);
  await night.rule("accept", 1).run(2);
  expect(night.history.attempts[1]).toMatchObject({ status: "improved", parent: 0, same: { as: 1 } });
  expect(night.rule("reject", 1).statuses).toEqual(["withdrawn", "withdrawn"]);
});

test("a comparison that fails on the base is waited out, and blames no attempt", async () => {
  const night = compared([30]);
  night.interfere = ({ command }) =>
    command === "compare" && night.waits.length < 2 ? crash("no licence") : undefined;
  await night.run(1);
  expect([night.statuses, night.waits.length]).toEqual([["improved"], 2]);
});
