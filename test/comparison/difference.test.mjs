import { expect, test } from "vitest";
import { Answers, batchOf } from "../../src/scoring/comparison/answers.ts";
import { describeDifference } from "../../src/scoring/comparison/describe.ts";
import { checkBatch, shrink } from "../../src/scoring/comparison/find-difference.ts";
import { isSameOutput } from "../../src/scoring/comparison/same-output.ts";
import { shapesOf } from "../../src/scoring/comparison/shape.ts";

const HANGS = Symbol("hangs");
const inputsOf = (values) => values.map((value) => ({ data: JSON.stringify(value) }));

/** Code as a side. `make` is called for each run, as a process would start. */
const sideOf = (make) => async (inputs, seconds) => {
  const answer = make();
  const results = inputs.map(({ data }) => answer(JSON.parse(data)));
  const reached = results.indexOf(HANGS);
  if (reached >= 0) return { outputs: [], reached, failure: "timed out", seconds: Math.min(seconds, 1) };
  return { outputs: results.map((result) => ({ text: JSON.stringify(result) })), seconds: 0.001 };
};

async function check(values, old, fresh) {
  const sides = { old: sideOf(old), new: sideOf(fresh), startUp: 0.001 };
  const inputs = inputsOf(values);
  const found = await checkBatch(sides, batchOf(inputs, await sides.old(inputs, 1)));
  return "input" in found && found.after === undefined ? shrink(sides, found, shapesOf(values)[0]) : found;
}

test.for([
  ["0.30000000000000004", "0.3", undefined, true],
  ["[1.0000001]", "[1]", undefined, false],
  ["[1.0000001]", "[1]", 1e-6, true],
  ["10000000001", "10000000002", undefined, false],
  ["10000000001", "10000000002", 1e-9, true],
  ['"0.30000000000000004"', '"0.3"', undefined, false],
  ["mean 0.30000000000000004 s", "mean 0.3 s", undefined, true],
  ["price 1.50", "price 1.5", undefined, false],
  ["0.30000000000000004", "0.3", 0, false],
  ["[1,2]", "[1,2,3]", undefined, false],
])("%s and %s, within %s, are the same: %s", ([a, b, tolerance, same]) => {
  expect(isSameOutput({ text: a }, { text: b }, tolerance)).toBe(same);
});

test("an exit code is part of the output", () => {
  expect(isSameOutput({ text: "", code: 0 }, { text: "", code: 1 })).toBe(false);
});

test("a difference is shrunk to what shows it", async () => {
  const found = await check(
    ["plain", "it's a long day"],
    () => (text) => text.replace(/['"]/g, "?"),
    () => (text) => text.replace(/"/g, "?"),
  );
  expect(describeDifference(found, "lines", ["the base", "this"])).toBe(
    'On the input `"\'"`, the base gives `"?"`, but this gives `"\'"`.',
  );
});

test("new code that hangs on one input differs there", async () => {
  const found = await check(
    [4, 0, 6],
    () => (n) => n,
    () => (n) => n || HANGS,
  );
  expect(found).toMatchObject({ input: { data: "0" }, mine: { failure: "timed out" } });
});

test("code that is wrong only after other inputs is found", async () => {
  const stale = () => {
    const known = new Map();
    return (text) => known.get(text.length) ?? known.set(text.length, text).get(text.length);
  };
  expect(await check(["ab", "c", "de"], () => (text) => text, stale)).toMatchObject({
    input: { data: '"de"' },
    after: 2,
  });
});

test("what the old code does not give twice is held against nobody, and is not counted as the same", async () => {
  let calls = 0;
  const unsteady = () => (n) => (n === 2 ? calls++ : n);
  expect(await check([1, 2, 3], unsteady, unsteady)).toEqual({ same: 2 });
});

test("a failure that does not come again is no difference", async () => {
  let runs = 0;
  expect(
    await check(
      [1, 2],
      () => (n) => n,
      () => (runs++ === 0 ? () => HANGS : (n) => n),
    ),
  ).toEqual({ same: 2 });
});

test("new code need not run out of stack where the old code does", async () => {
  expect(
    await check(
      [1, 9],
      () => (n) => (n > 5 ? "RecursionError" : n),
      () => (n) => n,
    ),
  ).toEqual({ same: 1 });
});

test("an input on which the old code hangs is left out, and the others are kept", async () => {
  const old = sideOf(() => (n) => (n === 13 ? HANGS : n));
  const answers = new Answers(old, batchOf(inputsOf([0]), await old(inputsOf([0]), 1)));
  const left = inputsOf(Array.from({ length: 99 }, (_, n) => n + 1));
  await answers.gather(
    { draw: (reach) => (reach === "usual" ? left.shift() : undefined) },
    { inputs: 100, seconds: 10 },
  );
  const answered = answers.batches.flatMap(({ inputs }) => inputs.map(({ data }) => Number(data)));
  expect([answered.length, answered.includes(13)]).toEqual([99, false]);
});

test("a reason stays under 400 characters, shows where long outputs part, and spells out what cannot be seen", () => {
  const long = (end) => ({ text: `${"x".repeat(5000)}${end}${"\u2028".repeat(5000)}`, code: end === "a" ? 0 : 1 });
  const found = {
    input: { data: "\x1b`".repeat(9000), file: "a.txt" },
    theirs: long("a"),
    mine: long("b"),
    after: 4999,
  };
  const reason = describeDifference(found, "files", ["attempt 1000", "this"]);
  expect(reason.length).toBeLessThan(400);
  expect(reason).toMatch(/^[ -~…]+$/);
  expect(reason).toMatch(/xa\\u2028.*exit code 0.*xb\\u2028.*exit code 1/);
});
