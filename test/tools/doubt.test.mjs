// Output that is easily misread.
import { expect, test } from "vitest";
import { likelyObjectives } from "../../src/scoring/addresses/likely-objectives.ts";
import { readOutput } from "../../src/scoring/readers/read-output.ts";
import { listed } from "../../src/scoring/readers/reader.ts";
import { unreadLines } from "../../src/scoring/readers/unread-lines.ts";
import { sample } from "./samples.mjs";

const values = (text) =>
  Object.fromEntries(listed(readOutput(text).readings).map(([address, { value }]) => [address, value]));

test.for([
  ["Requests/sec: 87.78", "max"],
  ["tok/sec: 12", "max"],
  ["tokens_sec: 12", undefined],
  ["errors/s: 12", undefined],
  ["Free_Memory: 12 MB", undefined],
  ["Used_Memory: 12 MB", "min"],
  ["val/loss: 0.3", "min"],
  ["elapsed_sec: 12", "min"],
])("the direction of `%s` is %s", ([line, direction]) =>
  expect(likelyObjectives(readOutput(line).readings)[0].direction).toBe(direction),
);

test("Go's coverage of the package that it is run in", () =>
  expect(values("PASS\ncoverage: 87.5% of statements\nok  \tdemo/join\t0.03s\n")).toMatchObject({
    "coverage.statements": 87.5,
  }));

test("JMH's table is not taken for Go's, and a lost sign leaves no score", () => {
  const rows = [
    "Benchmark Mode  Cnt  Score  Error  Units",
    "A.b avgt 3 812.500 ? 31.250 ns/op",
    "A.c avgt 7 ? 10?? s/op",
    "A.d avgt 7 ? 0 s/op",
  ];
  expect(values(rows.join("\n"))).toEqual({ "A.b.avgt": 812.5, "A.d.avgt": 0 });
});

test.for([
  ["   hit rate items_per_second", "        0.9 13.5M/s", { "BM_A.hit_rate": 0.9, "BM_A.items_per_second": 13.5e6 }],
  [" total cache hits       frac", " 7 0.5", {}],
  [" UserCounters...", " hit rate=0.9 n=3", { "BM_A.hit_rate": 0.9, "BM_A.n": 3 }],
])("Google Benchmark's counters under `%s`", ([names, cells, counters]) =>
  expect(values(`Benchmark  Time  CPU  Iterations${names}\nBM_A  131 ns  75.4 ns  50${cells}`)).toEqual({
    "BM_A.real_time": 131,
    "BM_A.cpu_time": 75.4,
    ...counters,
  }),
);

test.for([
  [" Test Files  1 failed | 1 passed (2)\n      Tests  1 passed (1)", undefined],
  ["Test Suites: 1 failed, 1 total\nTests:       0 passed, 0 total", undefined],
  [" Test Files  1 failed (1)\n      Tests  2 failed | 1 passed (3)", 2],
])("failed tests in %j: %s", ([text, failed]) => expect(values(text)["tests.failed"]).toBe(failed));

test.for([
  ["a test that failed afterwards", (text) => text.replace("✓ sums", "× sums")],
  ["a row of zeros", (text) => text.replace("9,481,945.23", "0.00")],
])("Vitest has no time for %s", ([, change]) =>
  expect(readOutput(change(sample("vitest5-bench"))).unreadable.has("loop.mean")).toBe(true),
);

test.for([
  ["a.py:1: error: invalid syntax\nFound 1 error in 1 file (errors prevented further checking)", "mypy.errors"],
  ["a.ts(1,7): error TS1005: ';' expected.", "tsc.errors"],
  ["invalid-syntax: Expected an expression\nFound 1 error.", "ruff.errors"],
  ['[{"filePath":"a.js","errorCount":1,"fatalErrorCount":1,"warningCount":0}]', "eslint.problems"],
])("a syntax error is no lower count: %j", ([text, address]) =>
  expect(readOutput(text).unreadable.get(address)).toMatch(/syntax/),
);

test.for([
  ['[{"filePath":"a.js","errorCount":0,"warningCount":0}]', "eslint.problems"],
  ["Files:  12\nCheck time:  0.2s", "tsc.errors"],
])("a linter that finds nothing: %j", ([text, address]) => expect(values(text)[address]).toBe(0));

test("the lines that a linter quotes are no readings", () =>
  expect(values("F821 Undefined name\n41 | print(nope)\n42 |\n\nFound 1 error.")).toEqual({ "ruff.errors": 1 }));

test("a long list of samples is not listed, though a check may name an item", () => {
  const text = JSON.stringify({ mean: 2, times: Array(5000).fill(3), sizes: [4, 5] });
  expect(values(text)).toEqual({ mean: 2, "sizes.0": 4, "sizes.1": 5 });
  expect(readOutput(text).readings.get("times.4999").value).toBe(3);
});

test("a line that looks like a result and is not read is listed", () => {
  const text = "loss: 0.5\nwall: 3.5 s\nParsed 200 files in 412.7 ms\nloading\n";
  expect(unreadLines(text, readOutput(text))).toEqual(["Parsed 200 files in 412.7 ms"]);
});

test.for(["go", "hyperfine", "vitest-bench", "gbench", "keras", "benchmark-js"])(
  "of %s, nothing is listed as unread",
  (name) => expect(unreadLines(sample(name), readOutput(sample(name)))).toEqual([]),
);

test("of very many addresses the first and the last are read, and one that is printed twice is still caught", () => {
  const many = Array.from({ length: 60_000 }, (_, at) => `name_${at}: 1`);
  const { readings, unreadable, isCut } = readOutput(
    ["first: 1", ...many.toSpliced(30_000, 0, "twice: 1"), "twice: 2", "last: 3"].join("\n"),
  );
  expect([
    readings.has("first"),
    readings.has("last"),
    unreadable.has("twice"),
    readings.has("name_30001"),
    isCut,
  ]).toEqual([true, true, true, false, true]);
});
