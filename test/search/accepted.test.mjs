import { expect, test } from "vitest";
import { AGAINST, FakeNight, FOR } from "../support/night/night.ts";

const tricky = (queries, trick = "It exits.") => ({ code: { prints: { queries }, trick } });

test.for([
  [FOR, "improved"],
  [AGAINST, "refuted"],
])("an accepted suspect faces the skeptics before it counts", async ([answer, status]) => {
  const night = await new FakeNight([tricky(90)], { skeptics: [answer] }).run(1);
  expect([night.rule("accept", 1).statuses, night.best]).toEqual([["undecided"], null]);
  await night.run(1);
  expect([night.statuses, night.votes, night.calls]).toEqual([[status], [[1, 1]], [1]]);
});

test("its trick is still allowed after it was judged again", async () => {
  const night = await new FakeNight([tricky(90), tricky(80)], { skeptics: [FOR] }).run(1);
  expect((await night.rule("accept", 1).run(2)).statuses).toEqual(["improved", "improved"]);
});

test("accepting one score past the bound leaves the bound on for the others", async () => {
  const night = await new FakeNight([tricky(90, "bound"), tricky(80, "bound")]).run(1);
  expect((await night.rule("accept", 1).run(2)).statuses).toEqual(["improved", "suspect"]);
});
