import { expect, test } from "vitest";
import { AGAINST, CRASHES, FakeNight, FOR, SIGNED_OUT } from "../support/night/night.ts";

const judgedBy = (skeptics, moves) => new FakeNight(moves, { skeptics }).run(moves.length);

test.for([
  ["two of three", [FOR, AGAINST, FOR], "improved", 3],
  ["two of three, and one crashed", [FOR, CRASHES, FOR], "improved", 3],
  ["one of two", [FOR, AGAINST], "refuted", 2],
  ["two against, and one crashed", [AGAINST, CRASHES, AGAINST], "refuted", 3],
  ["one for, and two crashed", [FOR, { ...FOR, ...CRASHES }, CRASHES], "undecided", 5],
  ["one each way, and one crashed", [FOR, AGAINST, CRASHES], "undecided", 4],
  ["prose", [{ text: "It stands." }], "undecided", 2],
  ["a reply with both verdicts", [{ text: `${AGAINST.text}\n${FOR.text}` }], "undecided", 2],
])("%s", async ([, votes, status, calls]) => {
  const night = await judgedBy(votes, [40]);
  expect([night.statuses, night.stop, night.votes.length]).toEqual([
    [status],
    status === "improved" ? "bar-reached" : "attempts",
    calls,
  ]);
});

test("a skeptic that crashes once is asked again, and its second answer counts", async () => {
  const answers = [CRASHES, AGAINST];
  expect((await judgedBy([() => answers.shift()], [40])).statuses).toEqual(["refuted"]);
});

test("the next run asks only the seats that were silent", async () => {
  const night = await judgedBy([FOR, CRASHES, CRASHES], [40]);
  expect(night.history.attempts[0].reason).toBe(
    "1 of 3 skeptics let it stand, and 2 gave no verdict. The skeptic exited with code 1",
  );
  night.votes.length = 0;
  night.setup.skeptics = [AGAINST, FOR, AGAINST];
  await night.run(1);
  expect([night.stop, night.votes.map(([, seat]) => seat), night.calls]).toEqual(["bar-reached", [2, 3], [1]]);
});

test("a hearing that is cut short keeps its votes, and asks only the seats that are left", async () => {
  const night = await judgedBy([AGAINST, AGAINST, SIGNED_OUT], [40]);
  expect(night.stop).toBe("signed-out");
  night.setup.skeptics = [FOR, FOR, FOR];
  expect((await night.run(1)).history.attempts).toMatchObject([
    { status: "refuted", reason: "1 of 3 skeptics let it stand. March has refunds" },
  ]);
});

test("skeptics that stay down stop each run, with no further worker", async () => {
  const night = await judgedBy([CRASHES], [90, 40, 80, 70]);
  await night.run();
  expect([night.stop, night.statuses, night.calls]).toEqual(["skeptics-down", Array(3).fill("undecided"), [1, 2, 3]]);
});

test("an unheard gain stays in the ledger when another reaches the bar first", async () => {
  const night = await judgedBy([CRASHES], [40, 30]);
  night.setup.skeptics = [FOR];
  for (const _ of [1, 2]) expect((await night.run()).statuses).toEqual(["improved", "undecided"]);
});

test("a skeptic that refutes gain after gain is no fault", async () => {
  const night = await judgedBy([AGAINST], [90, 80, 70, 60]);
  expect([night.stop, night.statuses]).toEqual(["attempts", Array(4).fill("refuted")]);
});
