import { expect, test } from "vitest";
import { callTricks } from "../../src/scoring/audit/call-tricks.ts";
import { dataArguments } from "../../src/scoring/calls/similar.ts";
import { roundsOf } from "../../src/scoring/calls/timing.ts";
import { atDraftSpeed, fitYardstick } from "../../src/scoring/calls/yardstick.ts";

const ms = (call, again = call, use = 0) => ({
  call: call / 1000,
  use: use / 1000,
  same: again / 1000,
  equal: again / 1000,
});
const behaviour = (timing, answer = '{"returns":1}') => ({ answers: [answer], timings: [[timing, timing, timing]] });
const found = (mine, base, { share = 0.01, ...more } = {}) =>
  callTricks({ file: "a.py", name: "f", isRepeated: true, isVaried: true, ...more }, mine, base, share).map(
    ({ key }) => key.split(" ")[0],
  );

test.for([
  ["a cache", ms(10, 0.1), ms(10), {}, ["remember"]],
  ["a cache on top of an honest gain", ms(0.1, 0.01), ms(10), {}, ["remember"]],
  ["a second call that is only warmer", ms(1, 0.6), ms(10), {}, []],
  ["a cache that the base has too", ms(5, 0.1), ms(10, 0.1), {}, []],
  ["a cache under a scorer that repeats nothing", ms(10, 0.1), ms(10), { isRepeated: false }, []],
  ["a table in a function with no input", ms(10, 1), ms(10), { isVaried: false }, []],
  ["a stored answer in a function with no input", ms(10, 0.01), ms(10), { isVaried: false }, ["remember"]],
  ["work that is put off", ms(0.01, 10, 10), ms(10), {}, ["defer"]],
  ["a lazy result that the scorer uses on the clock", ms(0.01, 5, 5), ms(10), { share: 0.5 }, []],
  ["a lazy result where the base's is lazy too", ms(0.01, 5, 5), ms(0.01, 10, 10), {}, []],
])("%s", ([, mine, base, more, tricks]) => {
  expect(found(behaviour(mine), behaviour(base), more)).toEqual(tricks);
});

test.for([
  ['{"returns":0,"leaves":[[]]}', '{"returns":1}', ["change"]],
  ['{"returns":1,"leaves":[[1,2]]}', '{"returns":1}', []],
  ['{"returns":0,"leaves":[[]]}', '{"returns":1,"leaves":[[1]]}', []],
  ['{"returns":0}', '{"returns":1}', []],
])("%s, where the base gives %s", ([mine, base, tricks]) => {
  expect(found(behaviour(ms(1), mine), behaviour(ms(1), base))).toEqual(tricks);
});

test("a call's data is the argument that varies most, and not its settings", () => {
  const calls = ["ab", "cd", "ef"].map((text) => ({ 0: "^(a long pattern)+$", 1: text, strict: true }));
  expect(dataArguments(calls)).toEqual([["1"], ["1"], ["1"]]);
});

const workload = (recorded, calls) => ({
  calls,
  recorded,
  mix: recorded.map((_, at) => ({ line: at + 1, weight: at + 1, vary: ["0"], share: 0.15 })),
});

test("timed calls never repeat in a round, follow the seed, and keep the size and the mix of the recorded ones", () => {
  const load = workload(
    [
      { 0: "octopus-42", 1: "utf-8" },
      { 0: [1, 1, 5, 9], 1: "utf-8" },
    ],
    300,
  );
  const round = roundsOf(load, 1)();
  const calls = round.map((line) => JSON.parse(line));
  expect(new Set(round).size).toBe(300);
  expect([roundsOf(load, 1)(), roundsOf(load, 2)()].map((other) => other.join() === round.join())).toEqual([
    true,
    false,
  ]);
  expect([
    calls.filter((call) => /^[a-z]{7}-\d\d$/.test(call[0])).length,
    calls.filter((call) => call[0].length === 4).length,
  ]).toEqual([100, 200]);
  expect(calls.every((call) => call[1] === "utf-8")).toBe(true);
});

test("a function with few possible inputs is timed on fewer calls, and never on one twice", () => {
  const sizes = roundsOf(workload([{ 0: 30 }], 300), 1)().map((line) => JSON.parse(line)[0]);
  expect([new Set(sizes).size, sizes.every((size) => Math.abs(size - 30) <= 6)]).toEqual([sizes.length, true]);
});

const laps = (timeAt) => [
  Array.from({ length: 20 }, (_, round) => 1 + (round % 2)).map((slowness) => ({
    time: timeAt(slowness),
    before: slowness,
    after: slowness,
  })),
];

test.for([
  ["work that slows with the processor", (slowness) => 10 * slowness, 1],
  ["a wait, which does not", () => 10, 0],
])("%s has the same time at either speed", ([, timeAt, follows]) => {
  const [[quick, slow]] = laps(timeAt);
  const yardstick = fitYardstick(laps(timeAt), 1);
  expect([yardstick.follows, atDraftSpeed(quick, yardstick)]).toEqual([
    follows,
    expect.closeTo(atDraftSpeed(slow, yardstick)),
  ]);
});

test("on a machine that kept one speed, only the share of the time that was work is scaled", () => {
  const steady = [Array.from({ length: 20 }, (_, round) => ({ time: 10, before: 1, after: round % 2 ? 1 : 3 }))];
  expect([1, 0].map((busyShare) => fitYardstick(steady, busyShare).follows)).toEqual([0.95, 0]);
});
