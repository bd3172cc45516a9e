import { expect, test } from "vitest";
import { readOutput } from "../../src/scoring/readers/read-output.ts";

const values = (stdout) =>
  Object.fromEntries([...readOutput(stdout).readings].map(([address, { value }]) => [address, value]));

test.for([
  ['METRIC a=1\na: 2\n{"a": 3}', { a: 1 }],
  ['a: 0.52\n{"a": 0.5234}\n7', { a: 0.5234, score: 7 }],
  ['{"score": 1}\n2', { score: 1 }],
  ["a: 1\na: 1.0", { a: 1 }],
  ['start {x} {\n{\n  "a": {"b": [1, {"c": 2}]}\n} end', { "a.b.0": 1, "a.b.1.c": 2 }],
  ['[INFO] result: {"a": {"value": "1.5", "unit": "s"}, "ok": true, "bad": false}', { a: 1.5, ok: 1, bad: 0 }],
  ['[\n {"a": 1},\n {"a": 2}\n]', { "0.a": 1, "1.a": 2 }],
  [
    "{'a': np.float64(0.5), 'b': True, 'c': tensor(2., device='cuda:0'), 'd': <m.X object at 0x7>, 'e': (1, 2), 'f': PosixPath('/x')}",
    { a: 0.5, b: 1, c: 2, "e.0": 1, "e.1": 2 },
  ],
  ["{\n  a: 1,\n  b: { c: 2 }\n}", { a: 1, "b.c": 2 }],
  ['{"note": "a: 5 {", "when": "2026-01-01", "__proto__": {"x": 1}}', { "__proto__.x": 1 }],
  ['{"a": 1 oops, "inner": {"b": 2}}\n{"c": 3}', { c: 3 }],
  ['{"a": 1,\n{"c": 3}', { c: 3 }],
  ["\x1b[1ma\x1b[0m: \x1b[32m7\x1b[0m", { a: 7 }],
  ["a: 9\ra: 5\r\x1b[Ka: 1\r\n", { a: 1 }],
  [" 50%|██  | 5/10 [00:01<00:01]\r100%|████| 10/10 [00:02<00:00]\nloss = −1.5e−3", { loss: -0.0015 }],
  [
    "Total time:   1,234.5 ms\nsize=1,234,567\nde: 1.234,5\nx: 0,125\nn: 1_000",
    { Total_time: 1234.5, size: 1234567, de: 1234.5, x: 0.125, n: 1000 },
  ],
  ["准确率: 0.9\ndurée=2,75\nacc: 93.5%", { 准确率: 0.9, durée: 2.75, acc: 93.5 }],
  ["status: ok\nhttp://x:80\n12:30", {}],
  ["  48213\tdist/app.js\n", { score: 48213 }],
  ["3 tests passed", {}],
])("%j gives %j", ([stdout, expected]) => expect(values(stdout)).toEqual(expected));

test.for([
  ['{"a": NaN}', /not a finite/],
  ['a: 1\n{"a": null}', /null/],
  ["{'a': -inf}", /not a finite/],
  ["a: 1\nMETRIC a=Infinity", /not a finite/],
  ["METRIC a=", /not a number/],
  ["a: 1e999", /not a finite/],
  ['{"a": 1, "a": 2}', /different values/],
  ['{"a": 1}\n{"a": 2}', /different values/],
  ["a: 1 s\na: 1 ms", /different values/],
  ["a: 1\na: failed", /not a number/],
  ["a: 1,234", /ambiguous/],
  ["a: 1 234", /not one number/],
  ["a: 0.5 b: 0.9", /not one number/],
  ["a: 12k", /abbreviated/],
  ["a: 45/50", /not one number/],
  ["a: 1m30s", /not one number/],
  ["a: 0x1F", /not one number/],
  ["a: 1.2.3", /not a number/],
])("in %j, a is unreadable", ([stdout, reason]) => {
  const { readings, unreadable } = readOutput(stdout);
  expect([readings.get("a"), unreadable.get("a")]).toEqual([undefined, expect.stringMatching(reason)]);
});

test("two lone numbers are no score", () =>
  expect(readOutput("1\n2\n").unreadable.get("score")).toMatch(/several lines/));

test("it keeps the form, the unit and a warning", () => {
  expect(readOutput("t: 2,5 ms").readings.get("t")).toEqual({
    value: 2.5,
    form: "line",
    unit: "ms",
    warning: expect.stringContaining("decimal point"),
  });
});

test("only a false `passed` at the top rejects", () => {
  expect(readOutput("{'passed': False, 'reason': 'wrong'}")).toMatchObject({ rejected: true, reason: "wrong" });
  for (const stdout of ['{"passed": 0}', '{"one": {"passed": false}}']) expect(readOutput(stdout).rejected).toBe(false);
});

test.for(["{", '{"a":', '{"a', "a ", "[{", "{a:f(", "1,", "\r"])("a megabyte of %j is read through", (unit) => {
  expect(values(`${unit.repeat(1e6 / unit.length)}\nMETRIC last=1\n`)).toEqual({ last: 1 });
});
