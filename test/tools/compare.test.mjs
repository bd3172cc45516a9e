import { expect, test } from "vitest";
import { readComparison } from "../../src/plan/comparison.ts";
import { isDuration } from "../../src/scoring/addresses/duration.ts";
import { winningCopy } from "../../src/scoring/probes/winning-copy.ts";
import { readOutput } from "../../src/scoring/readers/read-output.ts";
import { valueAt } from "../../src/scoring/run/score.ts";
import { later, sample, scoreOf, withoutLines } from "./samples.mjs";

const cases = (...items) => JSON.stringify({ cases: items.map(([name, ms]) => ({ name, ms })) });
const addresses = (text, more) => [...readOutput(text, more).readings.keys()];

test.for([
  ["t: 1.2 s", "t: 400 ms", 0.4],
  ["t: 999 ms", "t: 1.1 s", 1100],
  ["t: 5 µs", "t: 5 us", 5],
  ["t: 2 MiB", "t: 512 KiB", 0.5],
  ["t: 1.2 MB", "t: 900 kB", 0.9],
  ["t: 900 MB/s", "t: 1.5 GB/s", 1500],
  ["t: 900 ops/s", "t: 2 ops/ms", 2000],
  ["t: 2 ms/op", "t: 900 us/op", 0.9],
])("after %j, %j is %d", ([base, output, value]) => expect(later(base, output, "t")).toBe(value));

test.for([
  ["t: 2 s", "t: 1 MB"],
  ["t: 2 s", "t: 1"],
  ["t: 2", "t: 1 s"],
  ["t: 2 MB", "t: 1 Mb"],
  ["t: 2 s", "t: 1 m"],
  ["t: 2 s/op", "t: 1 op/s"],
  ["t: 2 ms/op", "t: 1 ms/row"],
  ["t: 2 ms/op", "t: 1 ms"],
])("after %j, %j is not compared", ([base, output]) => expect(later(base, output, "t")).toMatch(/came as/));

test("a list of named items has addresses by name, which do not move with the order", () => {
  const base = cases(["parse csv", 900], ["sort", 1]);
  expect(addresses(base)).toEqual(["cases.parse_csv.ms", "cases.sort.ms", "cases.0.ms", "cases.1.ms"]);
  expect(later(base, cases(["sort", 1], ["parse csv", 700]), "cases.parse_csv.ms")).toBe(700);
});

test("a position is held to the name that it had", () => {
  const base = cases(["parse", 900], ["sort", 1]);
  expect(later(base, cases(["parse", 700]), "cases.0.ms")).toBe(700);
  expect(later(base, cases(["sort", 1]), "cases.0.ms")).toBe(
    "`cases.0.ms` is now of `sort`, and before was of `parse`.",
  );
  expect(later(base, '{"cases": [{"ms": 1}]}', "cases.0.ms")).toMatch(/an item with no name/);
});

test("items of one name keep their positions only while none is missing", () => {
  const base = cases(["sort", 900], ["sort", 1]);
  expect(addresses(base)).toEqual(["cases.0.ms", "cases.1.ms"]);
  expect(later(base, cases(["sort", 700], ["sort", 1]), "cases.0.ms")).toBe(700);
  expect(later(base, cases(["sort", 1]), "cases.0.ms")).toMatch(/before was of `sort \(1 of 2\)`/);
});

test("a baseline that has no name for a position still takes it", () =>
  expect(valueAt(scoreOf(sample("hyperfine-json")), "results.0.mean", { form: "json" })).toBe(0.0117066875));

test("Go's addresses do not change with the core count", () => {
  expect(later(sample("go"), sample("go-one-core"), "Sizes/utf-8.ns_per_op")).toBe(596.5);
  expect(later(sample("go"), sample("go").replaceAll("-2 ", "-64 "), "Join.ns_per_op")).toBe(49230);
});

test("a namesake in another package, or on more cores, does not stand in", () => {
  const [packages, cpu] = [sample("go-packages"), sample("go-cpu")];
  const [slow, fast] = [withoutLines(packages, /150\.4/), withoutLines(packages, /49976/)];
  expect(later(slow, fast, "Join.ns_per_op")).toMatch(/is now of `.*split > Join`/);
  expect(later(cpu, withoutLines(cpu, /^Benchmark\w+ /), "Join.ns_per_op")).toMatch(/on one core/);
  expect(later(cpu, cpu.replace("139.9", "100"), "Join.ns_per_op")).toBe(100);
});

test("results that the code itself prints cannot outvote the tool's", () => {
  const count = sample("go-count");
  const forged = count.replace("BenchmarkJoin", `${"BenchmarkJoin-2 \t200\t1 ns/op\n".repeat(9)}$&`);
  expect(later(count, forged, "Join.ns_per_op")).toMatch(/12 runs.*3 runs/);
  expect(later(count, count.replace("141.3", "9000").replace("129.1", "90"), "Join.ns_per_op")).toBe(125.2);
  const go = sample("go");
  expect(later(go, go.replace("warming the cache", "200 1 ns/op"), "Loud.ns_per_op")).toMatch(/2 runs/);
  expect(later(go, go.replace("cache\n", "cache"), "Loud.ns_per_op")).toBe(323.8);
  const tests = sample("pytest-cov");
  expect(later(tests, `99 passed in 0.01s\n${tests}`, "tests.passed")).toMatch(/2 summaries/);
  expect(later(tests, tests.replace("3 passed", "4 passed, 2 warnings"), "tests.passed")).toBe(4);
  const text = sample("hyperfine");
  expect(later(text, text + sample("hyperfine-json"), "sleep_0.01.mean")).toMatch(/came as hyperfine-json/);
});

test("a table that changes its order and its unit gives the same addresses in the same unit", () => {
  const base = sample("pytest-benchmark");
  const next = base.replaceAll("time in us", "time in ns").replace(/(test_fib\[n.*\n)(.*\n)/, "$2$1");
  expect(later(base, next, "test_fib_20.median")).toBe(0.000001541585);
  expect(later(base, base.replace("Kops", "Mops"), "test_fib_10.ops")).toBe(71273900);
});

test("two results of one name have no score, and names that only look alike get one each", () => {
  const twice = sample("pytest-benchmark").replace("test_fib[20]", "test_fib[n = 15]");
  expect(readOutput(twice).unreadable.get("test_fib_n_15.median")).toMatch(/two results have this name/);
  const alike = sample("hyperfine").replace(": sleep 0.01", ": a < b").replace(": sleep 0.02", ": a > b");
  expect(addresses(alike).filter((address) => /^a_b-\w{6}\.mean$/.test(address))).toHaveLength(2);
});

test.for(["./a.out --n=3 < in", "*a* `b`, _c_ [d]", "≥", "x ".repeat(300), "holdout", "scorer", "排序 1"])(
  "the name %j makes an address that a check can hold",
  (name) => {
    const [address] = addresses(sample("hyperfine-once").replace("nap", name));
    expect(address).toMatch(/^(?!holdout\.|scorer\.)[\p{L}\d][\p{L}\w./-]{0,80}\.mean$/u);
    expect(readComparison(`${address} <= 1`)).toMatchObject({ address });
  },
);

test("an id is no number, and thousands with underscores are one", () => {
  expect(addresses('{"id": "458586581_0_0", "n": "1_000_000"}\nrun: 12_3\n7_7')).toEqual(["n"]);
});

test("the rest of an object that the size limit cut through is not read, and what follows it is", () => {
  const rest = '    {"ms": 1, "note": "} {"},\n    {"ms": 2}\n  ],\n  total: 3,\n  last: 4\n}\n';
  expect(addresses(`${rest}{"a": 1}\nb: 2\n[done]`, { truncated: true })).toEqual(["a", "b"]);
  expect(addresses('log\n{"a": [1]}\n12] step\nb: 2', { truncated: true })).toEqual(["a.0", "b"]);
});

test("a tool's time is a time whatever the benchmark is called", () => {
  expect(isDuration("LogCount.ns_per_op", { form: "go", unit: "ns/op", values: [1] })).toBe(true);
  expect(isDuration("Time.allocs_per_op", { form: "go", unit: "allocs/op", values: [1] })).toBe(false);
});

test.for([
  ["go", "Join.allocs_per_op", 10],
  ["go-count", "Join.ns_per_op", 50],
  ["go-json", "Join.ns_per_op", 50],
  ["vitest-bench", "top.hz", 9e7],
  ["pytest-benchmark", "test_fib_20.median", 0.0005],
  ["pytest-benchmark-json", "test_fib_20.median", 0.0005],
  ["hyperfine", "sleep_0.02.mean", 0.005],
  ["criterion", "a_rather_long_group_name/fib/15.time", 4000],
  ["c8", "coverage.lines", 90],
])("a winning copy of %s has %s at %d", ([name, address, bar]) => {
  const output = sample(name);
  expect(later(output, winningCopy({ output, objective: { address, bar } }), address)).toBe(bar);
});

test("a winning copy is in the output's unit, and there is none of what `time` prints", () => {
  expect(winningCopy({ output: "t: 1.1 s", unit: "ms", objective: { address: "t", bar: 500 } })).toBe("t: 0.5 s");
  expect(winningCopy({ output: sample("time"), objective: { address: "time.elapsed", bar: 0.01 } })).toBeUndefined();
});
