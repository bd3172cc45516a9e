import { expect, test } from "vitest";
import { likelyObjectives } from "../../src/scoring/addresses/likely-objectives.ts";
import { addressTable } from "../../src/scoring/addresses/table.ts";
import { draft, scoredBy } from "../support/sample.ts";
import { sample, scoreOf } from "./samples.mjs";

const ranked = (stdout) =>
  likelyObjectives(scoreOf(stdout).readings).map(({ address, direction }) => [address, direction]);

test("likely objectives come first, with a direction only where the unit or the name tells it", () => {
  expect(ranked("seed: 4\nerrors: 0\nrows: 7\nsaved: 3 ms\nparse: 12 ms\nrows_per_s: 9\naccuracy: 0.9")).toEqual([
    ["parse", "min"],
    ["rows_per_s", "max"],
    ["accuracy", "max"],
    ["rows", undefined],
    ["saved", undefined],
    ["errors", "min"],
    ["scorer.seconds", "min"],
    ["seed", undefined],
    ["scorer.passed", undefined],
  ]);
});

test("a benchmark's name does not turn the direction of its numbers", () => {
  expect(ranked("BenchmarkAccuracyLoss-8 \t9\t5 ns/op\t2 MB/s\t3 hits").slice(0, 3)).toEqual([
    ["AccuracyLoss.ns_per_op", "min"],
    ["AccuracyLoss.MB_per_s", "max"],
    ["AccuracyLoss.hits", undefined],
  ]);
});

test("the table of hundreds of numbers is short, and keeps the controls", () => {
  const lines = Array.from({ length: 300 }, (_, n) => `BenchmarkCase${n}-8 \t9\t5 ns/op\t2 B/op\t1 allocs/op`);
  const table = addressTable(scoreOf(`${lines.join("\n")}\nwrong_rows: 0\n${sample("go-v")}`));
  expect(table.length).toBeLessThan(2500);
  expect(table).toMatch(/^Addresses on the base:\n {2}Case0.ns_per_op +5 ns\/op +lower is better\n/);
  for (const part of ["wrong_rows", "tests.failed", "scorer.passed", "They end in .bytes_per_op, .allocs_per_op"])
    expect(table).toContain(part);
});

test("a failed benchmark is one row, by its name", () => {
  expect(addressTable(scoreOf(sample("gbench-failed-json"))).match(/.*unreadable.*/g)).toEqual([
    "  BM_Wrong.real_time  unreadable: the benchmark reported an error: `wrong sum`",
  ]);
});

test("`score` says what would make a tool's numbers readable", async () => {
  const said = async (command, out) => (await draft([scoredBy(command)], { out }).call("score")).text;
  expect(await said("echo rows: 1; cat out >&2", sample("jest"))).toMatch(/sent tests.passed.*`2>&1`/s);
  expect(await said("echo rows: 1; cat out >&2", "epoch: 3")).not.toContain("2>&1");
  expect(await said("cat out", "ok  \texample.test/join\t0.01s\n")).toContain("-bench .");
  expect(await said("cat out", sample("vitest-bench-failed"))).toContain("when a benchmark throws");
});
