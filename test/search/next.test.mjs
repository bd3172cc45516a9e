import { expect, test } from "vitest";
import { next } from "../../src/search/night/next.ts";
import { attempt, historyAfter, termsLine } from "../support/night/ledger.ts";

const NOW = { mode: "climb", parallel: 2, mostAttempts: 9, hasWorker: true, underWay: new Set(), timeLeft: 100 };
const begun = (n, parent = 0) => ({ type: "begun", n, parent });
const made = (n, parent = 0) => [begun(n, parent), { type: "unjudged", n, parent, commit: `c${n}` }];
const open = (n, cause) => ({ type: "attempt", n, parent: 0, commit: `c${n}`, status: "undecided", cause });
const busy = (...numbers) => ({ underWay: new Set(numbers) });
const DOWN = { met: { stop: "scorer-down", reason: "" } };
const JOINS_1 = { parent: 2, replays: { commit: "c1", name: "attempt 1" } };
const KILLED_TWICE = [termsLine(), termsLine()];

function said({ kind, n, parent, node, ending }) {
  return [kind, n ?? node?.n, parent && `on ${parent.n}`, ending?.stop].filter(Boolean).join(" ");
}

test.for([
  ["at first", [], {}, "attempt 1 on 0"],
  ["after a gain", [attempt(1, 90)], {}, "attempt 2 on 1"],
  ["with a lane free", [begun(1)], busy(1), "attempt 2 on 0"],
  ["with none free", [begun(1), begun(2)], busy(1, 2), "wait"],
  ["with the last attempt under way", [begun(1)], { ...busy(1), mostAttempts: 1 }, "wait"],
  ["during a confirmation", [attempt(1, 40)], { isConfirming: true }, "wait"],
  ["after a kill", [attempt(1, 90), begun(2)], {}, "attempt 2 on 0"],
  ["with a change made", made(1), {}, "judge 1"],
  ["with that, and no time", made(1), { timeLeft: -9 }, "judge 1"],
  ["with that, and no money for its skeptics", made(1), { isOutOfMoney: true }, "stop budget"],
  ["with one that got two runs killed", [...made(1), ...KILLED_TWICE], {}, "attempt 1 on 0"],
  [
    "with one whose parent was rejected",
    [attempt(1, 90), ...made(2, 1), { type: "reject", n: 1, by: "Owner" }],
    {},
    "attempt 2 on 0",
  ],
  ["with an undecided attempt of this run", [open(1, "machine")], {}, "attempt 2 on 0"],
  ["with one of an earlier run", [open(1, "machine"), termsLine()], { mostAttempts: 1, timeLeft: 0 }, "judge 1"],
  ["with one that an outage voided", [open(1, "outage")], {}, "judge 1"],
  ["with that under way", [open(1, "outage")], busy(1), "attempt 2 on 0"],
  ["when an attempt seems to reach the bar", [attempt(1, 40)], {}, "confirm 1"],
  [
    "when it does",
    [attempt(1, 40), { type: "final", n: 1, confirmed: true, reachesBar: true }, begun(2)],
    busy(2),
    "stop bar-reached",
  ],
  ["with no time, and an attempt under way", [attempt(1, 90), begun(2)], { ...busy(2), timeLeft: 0 }, "wait"],
  ["with no time, and a best", [attempt(1, 90)], { timeLeft: 0 }, "confirm 1 budget"],
  ["with little time, and an exact best", [attempt(1, 90)], { timeLeft: 5 }, "attempt 2 on 1"],
  ["with little time, and a noisy best", [attempt(1, 90, { noisy: true })], { timeLeft: 5 }, "confirm 1 budget"],
  ["after two gains on one parent", [attempt(1, 90), attempt(2, 80)], {}, "replay 3 on 2"],
  ["after those, with no time", [attempt(1, 90), attempt(2, 80)], { timeLeft: 0 }, "replay 3 on 2"],
  ["while they are being joined", [attempt(1, 90), attempt(2, 80)], busy(3), "wait"],
  ["once they are", [attempt(1, 90), attempt(2, 80), attempt(3, 50, JOINS_1)], {}, "attempt 4 on 3"],
  ["once that gained nothing", [attempt(1, 90), attempt(2, 80), attempt(3, 130, JOINS_1)], {}, "attempt 4 on 2"],
  ["after one gain on another", [attempt(1, 90), attempt(2, 80, { parent: 1 })], {}, "attempt 3 on 2"],
  ["with no worker", [begun(1), ...made(2)], { hasWorker: false }, "judge 2"],
  ["with no worker, and nothing made", [begun(1)], { hasWorker: false }, "stop attempts"],
  ["with the scorer down", [attempt(1, 40), ...made(2)], DOWN, "stop scorer-down"],
])("%s", ([, lines, now, expected]) => expect(said(next(historyAfter(lines), { ...NOW, ...now }))).toBe(expected));
