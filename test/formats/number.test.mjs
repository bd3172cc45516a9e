import { expect, test } from "vitest";
import { readNumber, showNumber, splitNumber } from "../../src/formats/number.ts";

test.for([
  ["7", 7],
  [" 12.50\t", 12.5],
  ["12.", 12],
  [".25", 0.25],
  ["+3", 3],
  ["-3", -3],
  ["−1.5e−3", -0.0015],
  ["–2", -2],
  ["2E+10", 2e10],
  ["1e308", 1e308],
  ["1_000", 1000],
  ["10_000_000.25", 10000000.25],
  ["1,234.56", 1234.56],
  ["123,456,789", 123456789],
])("%j is %d", ([text, value]) => expect(readNumber(text)).toStrictEqual({ value }));

// The matcher tells -0 from 0, as `===` does not.
test.for(["-0", "-0.0", "−0e5", "-1e-999"])("%j is zero, with no sign", (text) =>
  expect(readNumber(text)).toStrictEqual({ value: 0 }),
);

test.for([
  ["2,5", 2.5],
  ["0,125", 0.125],
  ["1234,567", 1234.567],
  ["1,2345", 1.2345],
  ["-123.456.789,25", -123456789.25],
])("%j is %d, with a warning", ([text, value]) =>
  expect(readNumber(text)).toEqual({ value, warning: `the comma in ${text} was read as a decimal point` }),
);

test.for([
  ["1,234", "1234 or 1.234"],
  ["999,000", "999000 or 999.000"],
])("%j could be %s", ([text, both]) =>
  expect(readNumber(text)).toEqual({ problem: `${text} is ambiguous: it could be ${both}` }),
);

test.for(["NaN", "-inf", "Infinity", "∞", "1e309", "-1e309"])("%j is not finite", (text) =>
  expect(readNumber(text)).toEqual({ problem: `${text} is not a finite number` }),
);

test.for([
  ...["", ".", "-", "--1", "e5", "1e", "1e5x", "0x1F", "1 000", "1\n2", "1.2.3", "info", "xnan"],
  ...["_1", "1_", "1__0", "x1_0", "1_0.", "1_0.5x"],
  ...["1,", "1,23,456", "0,123,456", "1234,567,890", "1,234,567x", "1.23,4", "x2,5", "2,5x"],
])("%j is not a number", (text) => expect(readNumber(text)).toEqual({ problem: `${text} is not a number` }));

test.for([
  ["12", { number: "12", rest: "" }],
  ["-1.5e3 ms\nmore", { number: "-1.5e3", rest: " ms\nmore" }],
  ["1,234, or so", { number: "1,234", rest: ", or so" }],
  ["40.", { number: "40", rest: "." }],
  ["inf s", { number: "inf", rest: " s" }],
  ["info", undefined],
  ["about 12", undefined],
])("%j is split into %j", ([text, parts]) => expect(splitNumber(text)).toEqual(parts));

test("a number is shown to seven digits, or as many as are asked for, but a whole one is never rounded", () => {
  const shown = [showNumber(1 / 3), showNumber(0.1 + 0.2), showNumber(12.345, 3), showNumber(123456789, 3)];
  expect(shown).toEqual(["0.3333333", "0.3", "12.3", "123456789"]);
});
