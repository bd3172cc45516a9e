import { expect, test } from "vitest";
import { leftOf, totalCost, totalTokens } from "../../src/search/ledger/cost.ts";
import { OutOfMoney, SpendLimit } from "../../src/search/night/spend-limit.ts";
import { FakeNight, FOR } from "../support/night/night.ts";

const ledgerWith = (...lines) => ({ terms: { budgetUsd: 10 }, attempts: [], spends: lines });

test("a call that was cut off before it reported counts by its length, and at least as the dearest", () => {
  const reported = [
    { costUsd: 0.5, seconds: 10 },
    { costUsd: 1.5, seconds: 30 },
  ];
  const left = (seconds) => leftOf(ledgerWith(...reported, { unreported: true, seconds }), "costUsd");
  expect([left(1), left(100)]).toEqual([6.5, 3]);
});

test("calls side by side are not promised the same money, and one waits before it is given too little", async () => {
  const journal = { history: ledgerWith(), write: async (spend) => journal.history.spends.push(spend) };
  const pay = new SpendLimit(journal, { now: () => 0 }, 2, () => false).payFor(1, "worker");
  const caps = [];
  const call = (answer) =>
    pay({ host: "claude" }, async (dollars) => caps.push(dollars) && { seconds: 1, cost: await answer });
  let finish;
  void call(
    new Promise((resolve) => {
      finish = resolve;
    }),
  );
  await call(2);
  const waiting = call(7);
  await new Promise(setImmediate);
  expect(caps).toEqual([5, 5]);
  finish(1);
  await waiting;
  await expect(call(1)).rejects.toThrow(OutOfMoney);
  expect(caps).toEqual([5, 5, 4]);
});

test("a worker that waited for money does not start once the search is over", async () => {
  const journal = { history: ledgerWith({ n: 1, costUsd: 4 }), write: async () => {} };
  let isOver = false;
  const pay = new SpendLimit(journal, { now: () => 0 }, 2, () => isOver).payFor(2, "worker");
  const call = () => pay({ host: "claude" }, async () => ({ seconds: 1 }));
  const [first, second] = [call(), call()];
  isOver = true;
  await first;
  await expect(second).rejects.toThrow(OutOfMoney);
});

test("skeptics are paid from the budget, and a gain that they could not hear waits for more of it", async () => {
  const skeptic = { ...FOR, cost: 1, tokens: 500 };
  const night = new FakeNight([{ code: { prints: { queries: 40 } }, cost: 1, tokens: 600 }], {
    skeptics: [skeptic, skeptic],
  });
  const spent = () => [totalTokens(night.history), totalCost(night.history)];
  await night.run(9, { budgetTokens: 1000 });
  expect([night.stop, night.best, night.statuses, spent()]).toEqual(["budget", null, [], [1100, 2]]);
  await night.run(9, { budgetTokens: 9000 });
  expect([night.stop, spent(), night.calls]).toEqual(["bar-reached", [1600, 3], [1]]);
});

test("workers that were given too little have not failed the night", async () => {
  const capped = ({ dollars }) => ({ cost: dollars, capped: true, failure: "reported an error" });
  const setup = { agent: { host: "claude" }, settings: { parallel: 6 }, terms: { budgetUsd: 30 } };
  const night = await new FakeNight(Array(20).fill(capped), setup).run();
  expect([night.stop, totalCost(night.history), night.statuses]).toEqual(["budget", 30, Array(6).fill("failed")]);
});

test("a skeptic that was cut off at its cap has not voted, and is asked again with what is left", async () => {
  const answers = [{ cost: 1, capped: true, failure: "reported an error" }, FOR];
  const night = await new FakeNight([40], { skeptics: [() => answers.shift()], terms: { budgetUsd: 30 } }).run();
  expect(night.stop).toBe("bar-reached");
});
