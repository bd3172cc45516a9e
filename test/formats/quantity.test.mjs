import { expect, test } from "vitest";
import { showQuantity, showRange } from "../../src/formats/quantity.ts";
import { subjectAt, unitAt } from "../../src/scoring/addresses/naming.ts";
import { titleOf } from "../../src/search/report/title.ts";

test.for([
  [0.00018568, "s", "186 µs"],
  [9.0322e-7, "s", "903 ns"],
  [0.99996, "s", "1 s"],
  [49230, "ns/op", "49.2 µs/op"],
  [1_536_000, "B", "1.54 MB"],
  [87.456, "%", "87.5%"],
  [0.000001234, undefined, "0.00000123"],
  [120_000, undefined, "120000"],
  [0, "ms", "0 ms"],
  [-2.5004, "ms", "-2.5 ms"],
])("%s %s is %s", ([value, unit, shown]) => expect(showQuantity(value, unit)).toBe(shown));

test("two numbers get the digits that tell them apart", () =>
  expect(showRange(0.99791, 0.99752)).toBe("0.9979 to 0.9975"));

test.for([
  [
    "test_singularize.median",
    { form: "pytest-benchmark", unit: "s" },
    [0.00018568, 0.0000872],
    "singularize: 186 µs to 87.2 µs (2.1× faster)",
  ],
  ["parse_ms", { form: "metric" }, [412.3, 391.1], "parse_ms: 412 ms to 391 ms (5.1% lower)"],
  ["queries", { form: "metric" }, [120, 30], "queries: 120 to 30 (75% lower)"],
])("the title for %s", ([address, samples, [from, to], title]) => {
  const unit = unitAt(address, samples);
  const terms = { subject: subjectAt(address, samples), unit, limits: { isTime: Boolean(unit) } };
  expect(titleOf({ terms, base: { score: from }, start: { objective: { address, direction: "min" } } }, to)).toBe(
    title,
  );
});
