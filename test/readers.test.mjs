// Whatever they are given, the readers return or throw our own error.
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseBrief } from "../src/brief/brief.ts";
import { withCpuLimit } from "../src/brief/kinds/cpu-limit.ts";
import { tryReading, Unreadable } from "../src/core/fault.ts";
import { decode, encode } from "../src/formats/encoding.ts";
import { namedFiles } from "../src/formats/named-files.ts";
import { listMatcher } from "../src/formats/paths.ts";
import { stampDigest } from "../src/plan/digests.ts";
import { parsePlan } from "../src/plan/plan.ts";
import { readOutput } from "../src/scoring/readers/read-output.ts";
import { evaluator } from "../src/wizard/checks/evaluate.ts";
import { PAGE_CHECKS } from "../src/wizard/checks/find-check.ts";

const MARKS = [
  ..."\n\n\n\r\t -*_`#>[]{}()<=!:,.'\"\\&|$%?@0e\u00a0—≤",
  "::",
  "---",
  "```",
  "<!--",
  "-->",
  "<<",
  ">>",
  "## ",
  "- ",
  "1e999",
  "NaN",
  "__proto__",
  "constructor",
  "METRIC ",
  "seal = ",
  "\ud800",
];
const junk = fc
  .array(fc.oneof({ weight: 5, arbitrary: fc.constantFrom(...MARKS) }, fc.string({ unit: "binary", maxLength: 4 })), {
    maxLength: 12,
  })
  .map((parts) => parts.join(""));

const damaged = (text) =>
  fc
    .array(fc.tuple(fc.nat(text.length), fc.nat(12), junk), { minLength: 1, maxLength: 5 })
    .map((cuts) =>
      cuts.reduce((now, [at, length, insert]) => now.slice(0, at) + insert + now.slice(at + length), text),
    );

test("a damaged plan is refused, or read and judged", () => {
  const seen = new Set();
  const property = fc.property(damaged(readFileSync("test/frozen/plan-1/auto/q1/plan.md", "utf8")), (text) => {
    const plan = tryReading(() => parsePlan(text));
    seen.add(plan instanceof Unreadable);
    if (plan instanceof Unreadable) return;
    const outcomeOf = evaluator({ plan, templateText: [], environments: [], uncommitted: [] }, "plan.md");
    for (const check of PAGE_CHECKS)
      expect(["proven", "unmet", "waiting", "not-applicable"]).toContain(outcomeOf(check).state);
    expect(stampDigest(plan)).toMatch(/^v3:/);
    expect(listMatcher(plan.settings.editable)("src/a")).toBeTypeOf("boolean");
  });
  fc.assert(property, { seed: 3, numRuns: 1500 });
  expect(seen.size).toBe(2);
});

test("a damaged brief is refused, or has pages", () => {
  const property = fc.property(damaged(readFileSync("templates/setup/instructions.md", "utf8")), (text) => {
    const brief = tryReading(() => parseBrief(text));
    return brief instanceof Unreadable || brief.pages.length > 0;
  });
  fc.assert(property, { seed: 4, numRuns: 400 });
});

test("any output gives finite readings only", () => {
  const property = fc.property(
    damaged('a: 1 ms\nMETRIC b=2\n{"c": {"value": 3}, \'d\': [4, nan, True]}\n5\n'),
    (text) => [...readOutput(text).readings.values()].every(({ value }) => Number.isFinite(value)),
  );
  fc.assert(property, { seed: 5, numRuns: 3000 });
});

test("any JSON gives back each of its numbers", () => {
  const numbers = fc.dictionary(fc.stringMatching(/^[a-u]{1,8}$/), fc.double({ noNaN: true, noDefaultInfinity: true }));
  const property = fc.property(numbers, fc.nat(2), (values, indent) => {
    const { readings } = readOutput(`log\n${JSON.stringify({ top: values }, null, indent)}\n`);
    expect([...readings].map(([address, { value }]) => [address, value])).toEqual(
      Object.entries(values).map(([key, value]) => [`top.${key}`, value + 0]),
    );
  });
  fc.assert(property, { seed: 6, numRuns: 300 });
});

test("any command gives a list of files", () => {
  const property = fc.property(
    damaged("cd a && env X=1 uv run python -m b.c 'd.py' > e | sh -c \"npm run f\""),
    (text) => Array.isArray(namedFiles(text, "/h")),
  );
  fc.assert(property, { seed: 7, numRuns: 2000 });
});

test("any bytes are refused, or come back the same", () => {
  const property = fc.property(fc.uint8Array({ maxLength: 12 }), (bytes) => {
    const decoded = tryReading(() => decode(Buffer.from(bytes)));
    return decoded instanceof Unreadable || encode(decoded).equals(bytes);
  });
  fc.assert(property, { seed: 8, numRuns: 3000 });
});

test("the deadline stops work that would never end", () => {
  expect(() => withCpuLimit(() => /^(a+)+$/.test(`${"a".repeat(80)}!`), "Simplify it.", 0.05)).toThrow(
    /longer than the limit of 0.05 s/,
  );
});
