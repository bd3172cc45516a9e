import { expect, test } from "vitest";
import { readBarAnswer } from "../../src/commands/init/read-bar.ts";

const [TIME, RATE, COVERAGE, ACCURACY] = [
  ["min", { value: 400, unit: "ms" }],
  ["max", { value: 50, unit: "hz" }],
  ["max", { value: 71, unit: "%" }],
  ["max", { value: 0.8 }],
];

test.for([
  ["20% faster", TIME, "0.8 * base"],
  ["at least 12,5 percent less.", TIME, "0.875 * base"],
  ["20%", TIME, "0.8 * base"],
  ["Twice as fast", TIME, "0.5 * base"],
  ["4x", TIME, "0.25 * base"],
  ["0.7 * base", TIME, "0.7 * base"],
  ["under 300", TIME, "300"],
  ["0.3 s", TIME, "300"],
  ["2 µs", ["min", { value: 4000, unit: "ns/op" }], "2000"],
  ["20% faster", RATE, "1.2 * base"],
  ["double", RATE, "2 * base"],
  ["90%", COVERAGE, "90"],
  ["10% better", COVERAGE, "1.1 * base"],
  ["20% better", ["max", { value: -10 }], "0.8 * base"],
])("the bar %s is understood", ([answer, scale, bar]) => expect(readBarAnswer(answer, ...scale)).toBe(bar));

test.for([
  ["20% slower", TIME, /worse/],
  ["20% more", TIME, /worse/],
  ["half", RATE, /worse/],
  ["500", TIME, /no better than today's 400/],
  ["100% faster", TIME, /Nothing falls/],
  ["300 MB", TIME, /such as 320 ms/],
  ["a lot", TIME, /Give a share/],
  ["", TIME, /Give a share/],
  ["90%", ACCURACY, /such as 0.9/],
])("the bar %j is asked again", ([answer, scale, why]) => expect(readBarAnswer(answer, ...scale).problem).toMatch(why));
