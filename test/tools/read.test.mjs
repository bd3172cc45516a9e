import { expect, test } from "vitest";
import { likelyObjectives } from "../../src/scoring/addresses/likely-objectives.ts";
import { readOutput } from "../../src/scoring/readers/read-output.ts";
import { sample, scoreOf } from "./samples.mjs";

const shown = ({ readings }) =>
  Object.fromEntries([...readings].map(([address, { value, unit = "" }]) => [address, `${value} ${unit}`.trim()]));
const totals = (passed, failed, skipped) => ({
  "tests.passed": `${passed}`,
  "tests.failed": `${failed}`,
  "tests.skipped": `${skipped}`,
});

// The first address of each is the likeliest objective.
const SAMPLES = Object.entries({
  go: {
    "Join.ns_per_op": "49230 ns/op",
    "Join.MB_per_s": "8.13 MB/s",
    "Join.hit-ratio": "0.75 hit-ratio",
    "Join.bytes_per_op": "42595 B/op",
    "Join.allocs_per_op": "201 allocs/op",
    "Sizes/n_10.ns_per_op": "519.1 ns/op",
    "Sizes/utf-8.ns_per_op": "485.2 ns/op",
    "Loud.ns_per_op": "323.8 ns/op",
  },
  "go-one-core": { "Join.ns_per_op": "53474 ns/op", "Sizes/utf-8.ns_per_op": "596.5 ns/op" },
  "go-count": { "Join.ns_per_op": "129.1 ns/op", "Split.ns_per_op": "152.3 ns/op" },
  "go-cpu": { "Join.ns_per_op": "139.9 ns/op", "Join-2.ns_per_op": "322.7 ns/op" },
  "go-packages": {
    "join.Join.ns_per_op": "49976 ns/op",
    "split.Join.ns_per_op": "150.4 ns/op",
    "Split.ns_per_op": "140.1 ns/op",
  },
  "go-json": { "Join.ns_per_op": "55322 ns/op", "Loud.allocs_per_op": "0 allocs/op" },
  "go-cover": { "coverage.statements": "83.3 %" },
  "go-func": { "coverage.total": "83.3 %" },
  "go-v": { "coverage.statements": "83.3 %", ...totals(1, 0, 1) },
  hyperfine: { "sleep_0.01.mean": "0.0116 s", "sleep_0.01.user": "0.0009 s", "sleep_0.02.max": "0.0217 s" },
  "hyperfine-1.20": { "sleep_0.001_n_1.mean": "0.0025 s", "head-c_2/dev/zero.min": "0.0026 s" },
  "hyperfine-once": { "nap.mean": "0.0118 s", "nap.user": "0.0017 s" },
  "hyperfine-json": { "sleep_0.01.mean": "0.0117066875 s", "results.1.mean": "0.0216582195" },
  "vitest-bench": {
    "small.reduce.hz": "704158.78 ops/s",
    "large.reduce.mean": "6.0073 ms",
    "for_loop_2.p99": "0.0017 ms",
    "top.hz": "8564124.2 ops/s",
  },
  "vitest-compare": { "small.reduce.hz": "335959.51 ops/s" },
  "vitest-bench-json": { "top.hz": "8564124.198268032 ops/s", "small.reduce.max": "1.966341 ms" },
  "pytest-benchmark": {
    "test_fib_10.median": "0.000013275 s",
    "test_fib_10.ops": "71273.9 ops/s",
    "test_fib_n_15.max": "0.002242798 s",
    "test_fib_20.ops": "629.2457 ops/s",
    ...totals(3, 0, 1),
  },
  "pytest-benchmark-json": {
    "test_fib_10.median": "0.000013275001037982292 s",
    "test_fib_n_15.max": "0.002242798000224866 s",
  },
  gbench: { "BM_Copy/64.real_time": "3.57 ns", "BM_Copy/64.rows": "1500", "BM_Sum.cpu_time": "3.55 us" },
  "gbench-1.9": { "BM_Copy/64.real_time": "6.23 ns", "BM_Copy/64.bytes_per_second": "19681365511.4 B/s" },
  "gbench-tabular": { "BM_Copy/64.real_time": "3.51 ns", "BM_Copy/64.bytes_per_second": "18255436369.1 B/s" },
  "gbench-repeated": { "BM_Sum.real_time": "3.28 us" },
  "gbench-json": { "BM_Copy/64.real_time": "3.5574632039012895 ns", "BM_Copy/64.rows": "1500" },
  "gbench-repeated-json": { "BM_Sum.real_time": "3.513929545368393 us" },
  criterion: {
    "fib_10.time": "805.64 ns",
    "a_rather_long_group_name/fib/15.time": "10203 ns",
    "a_rather_long_group_name/fib/15.throughput": "401447321.6 B/s",
  },
  "criterion-bencher": { "fib_10.ns_per_iter": "379 ns/iter" },
  "criterion-json": { "fib_10.time": "805.64 ns", "fib_10.median": "770.25 ns" },
  libtest: { "tests.fib_15.ns_per_iter": "5035.15 ns/iter", "tests.fib_15.MB_per_s": "813 MB/s", ...totals(0, 0, 1) },
  "libtest-json": { "tests.fib_15.ns_per_iter": "4537.398863636364 ns/iter" },
  jmh: {
    "Hash.lookup.thrpt": "5120.75 ops/ms",
    "Sort.merge/size_100.avgt": "12.345 us/op",
    "Sort.merge/size_100.avgt.gc.alloc.rate.norm": "416 B/op",
    "Sort.merge/size_100.avgt.gc.count": "0 counts",
    "Sort.merge/size_1000.avgt": "181.004 us/op",
  },
  "jmh-json": { "Sort.merge/size_100.avgt": "12.345 us/op", "Sort.merge/size_100.avgt.gc.alloc.rate.norm": "416 B/op" },
  timeit: { "timeit.best": "0.0000966 s" },
  time: { "time.elapsed": "0.1 s", "time.max_rss": "1548 KiB", "time.user": "0 s" },
  "time-p": { "time.elapsed": "0.1 s" },
  "time-v": { "time.elapsed": "0.1 s", "time.max_rss": "1644 KiB", "Maximum_resident_set_size_(kbytes)": "1644" },
  "time-bash": { "time.elapsed": "0.102 s", "time.system": "0.002 s" },
  c8: { "coverage.lines": "69.23 %", "coverage.branches": "83.33 %", ...totals(1, 0, 1) },
  "c8-summary": { "coverage.lines": "69.23 %", "coverage.functions": "50 %", ...totals(1, 0, 1) },
  "c8-json": { "coverage.lines": "69.23 %", "total.lines.pct": "69.23" },
  vitest: { "coverage.lines": "50 %", "coverage.statements": "60 %", ...totals(2, 0, 1) },
  "vitest-failed": totals(1, 1, 1),
  jest: { Time: "0.701 s", ...totals(1, 0, 1) },
  coverage: { "coverage.total": "67 %", "coverage.missed": "1", "coverage.statement_count": "4" },
  "coverage-json": { "coverage.total": "66.66666666666667 %" },
  "pytest-cov": { "coverage.total": "67 %", ...totals(3, 0, 1) },
  "size-limit": { "main_bundle.size": "101 B", "sum.bench.mjs.size": "240 B" },
  "size-limit-json": { "main_bundle.size": "101 B", "1.size": "240" },
  "size-limit-one": { "bundle.size": "101 B" },
  wc: { "sum.mjs.bytes": "149 B", "sum.mjs.lines": "9", "sum.mjs.words": "27" },
  "wc-files": { "total.count": "294", "sum.mjs.count": "149" },
  "vitest5-bench": { "reduce_2.hz": "20410175.45 ops/s", "loop.p99": "0.0002 ms" },
  catch2: { "fib_10.mean": "540.689 ns", "a_rather_long_name_for_a_benchmark_of_fib_at_twenty.mean": "65296.5 ns" },
  "benchmark-js": { "RegExp_test.hz": "41787773 ops/s", "slow_one.hz": "83.81 ops/s" },
  "benchmark-dotnet": {
    "Merge/Size_100.mean": "812500 ns",
    "Merge/Size_100.allocated": "1536 B",
    "Quick/Size_100.allocated": "0 B",
  },
  "benchmark-dotnet-json": { "Merge/Size_100.mean": "812500.5 ns", "Merge/Size_100.allocated": "1536 B" },
  iai: { "walk_short.instructions": "2210", "tree.walks.walk_long_30.estimated_cycles": "1200505" },
  keras: { "fit.val_loss": "0.7666", "fit.accuracy": "0.349", "evaluate.loss": "0.8165" },
  "keras-verbose-2": { "fit.val_loss": "0.7487", "evaluate.accuracy": "0.3906" },
  ruff: { "ruff.errors": "2" },
  "ruff-clean": { "ruff.errors": "0" },
  mypy: { "mypy.errors": "2" },
  "mypy-clean": { "mypy.errors": "0" },
  eslint: { "eslint.problems": "4", "eslint.errors": "3", "eslint.warnings": "1" },
  tsc: { "tsc.errors": "2" },
  "tsc-pretty": { "tsc.errors": "2" },
});

test.for(SAMPLES)("%s is read as it is, and with CRLF", ([name, expected]) => {
  const output = readOutput(sample(name));
  expect(shown(output)).toMatchObject(expected);
  expect([...output.unreadable.keys()]).toEqual(name === "gbench-1.9" ? ["BM_Wrong.real_time"] : []);
  expect(likelyObjectives(output.readings)[0].address).toBe(Object.keys(expected)[0]);
  expect(readOutput(sample(name).replaceAll("\n", "\r\n"))).toEqual(output);
});

test.for([
  ["go-failed", "Wrong.ns_per_op", /failed/, "Good.ns_per_op"],
  ["go-failed", "Late.ns_per_op", /failed/, "Good.ns_per_op"],
  ["go-failed", "Skipped.ns_per_op", /skipped/, "Good.ns_per_op"],
  ["gbench-failed", "BM_Wrong.real_time", /wrong sum/, "BM_Sum.real_time"],
  ["gbench-failed-json", "BM_Wrong.cpu_time", /wrong sum/, "BM_Sum.cpu_time"],
  ["gbench-failed-json", "benchmarks.1.cpu_time", /wrong sum/, "benchmarks.0.cpu_time"],
  ["pytest-failed", "test_wrong.median", /failed as a test/, "test_good.median"],
  ["vitest-bench-failed-json", "wrong.hz", /no result/, "good.hz"],
  ["hyperfine-failed-json", "results.0.mean", /command that failed/],
  ["hyperfine-failed-json", "sleep_0.01_false.mean", /command that failed/],
  ["catch2-failed", "throws.mean", /threw/, "fib_10.mean"],
  ["time-failed", "time.elapsed", /command that failed/],
])("in %s, %s has no score", ([name, address, reason, sound = "scorer.passed"]) => {
  const { readings, unreadable } = scoreOf(sample(name));
  expect([readings.has(address), unreadable.get(address), readings.has(sound)]).toEqual([
    false,
    expect.stringMatching(reason),
    true,
  ]);
});

test("hyperfine's warning of a failed command counts, though it is on stderr, and its other warnings do not", () => {
  const read = (stderr) => readOutput(sample("hyperfine-failed"), { stderr }).readings.has("sleep_0.01_false.mean");
  expect(read(sample("hyperfine-failed-stderr"))).toBe(false);
  expect(read("  Warning: Statistical outliers were detected.")).toBe(true);
});

test("a JMH benchmark that threw in one fork has no score, and the same one with other parameters has", () => {
  const { readings, unreadable } = readOutput(sample("jmh").replace("180.250 us/op", "<failure>"));
  expect([...unreadable.keys()]).toEqual(["Sort.merge/size_1000.avgt"]);
  expect(readings.has("Sort.merge/size_100.avgt")).toBe(true);
});

test("JMH's scores are read in any locale, and a mere order of magnitude is not", () => {
  const local = sample("jmh").replace("12.345 ±  0.321", "12,345 ?  0,321").replace("181.004 ± 10.870", "≈ 10⁻⁴");
  expect(readOutput(local).readings.get("Sort.merge/size_100.avgt").value).toBe(12.345);
  expect(readOutput(local).unreadable.get("Sort.merge/size_1000.avgt")).toMatch(/order of magnitude/);
});

test("a Go benchmark that fails after its sub-benchmarks takes their scores with it", () => {
  const { readings } = readOutput(sample("go").replace("PASS", "--- FAIL: BenchmarkSizes\nFAIL"));
  expect(["Sizes/n_10.ns_per_op", "Join.ns_per_op"].map((address) => readings.has(address))).toEqual([false, true]);
});

test("of Google Benchmark's aggregates alone, the median is the benchmark's time", () => {
  const aggregates = sample("gbench-repeated").replace(/^BM_Sum .*\n/gm, "");
  expect(shown(readOutput(aggregates))).toEqual({ "BM_Sum.real_time": "3.28 us", "BM_Sum.cpu_time": "3.27 us" });
  expect(readOutput(sample("gbench").replace("BM_Sum", "BM_mean")).readings.has("BM_mean.cpu_time")).toBe(true);
});

test("`time` is read from stderr, after whatever the command left there, and nothing else is", () => {
  const stderr = `loss: 3\n${sample("timeit")}working...${sample("time-p")}`;
  expect(shown(readOutput("", { stderr }))).toEqual({
    "time.elapsed": "0.1 s",
    "time.user": "0 s",
    "time.system": "0 s",
  });
  const long = sample("time").replace("0:00.10", "1:02:03");
  expect(readOutput("", { stderr: long }).readings.get("time.elapsed").value).toBe(3723);
});

test("a second report of `time` spoils the first, even when a long line hides its start", () => {
  const early = sample("time").replace("0:00.10", "0:00.01");
  for (const between of ["", "x".repeat(2000)])
    expect(readOutput("", { stderr: early + between + sample("time") }).readings.has("time.elapsed")).toBe(false);
});

test("TAP without totals is counted, less its suites", () => {
  const tap = "TAP version 13\n1..1\nnot ok 1 - file {\n  1..3\n  ok 1 - a\n  not ok 2 - b\n  ok 3 - c # SKIP\n}\n";
  expect(shown(readOutput(tap))).toEqual(totals(1, 1, 1));
});

test.for([
  "Benchmarks took 5 ms for 3 rows",
  "user 12\nsys 3",
  "epoch 1\n1 2 3\n4 5 6",
  "3 apples\n4 pears\n9 total",
  "5 files in 2.5s",
  "ok then\nTOTAL 4 1 67%",
])("%j is no tool's output", (text) => expect(shown(readOutput(text))).toEqual({}));

test.for([
  ["Benchmark", "pkg: a\nBenchmarkA "],
  ["1 ns/op ", "BenchmarkA "],
  ["1 ms ", "Benchmark Time CPU Iterations\n"],
  ["1", "Benchmark 1: a\nTime (mean ± σ): "],
  ["1 a, ", ""],
  ["1 a ", "Tests "],
  ["time: [1 ", ""],
  ["1.", "1 1 1 "],
  ["a::", "FAILED "],
])("a megabyte of long lines of %j is read through", ([unit, start]) => {
  const lines = `${start}${unit.repeat(900 / unit.length)}]\n`.repeat(1000);
  expect(readOutput(`${lines}METRIC last=1\n`).readings.get("last").value).toBe(1);
});
