import { readFileSync } from "node:fs";
import { shapeOf, valueAt } from "../../src/scoring/run/score.ts";
import { toScore } from "../../src/scoring/run/to-score.ts";

export const sample = (name) => readFileSync(new URL(`samples/${name}.txt`, import.meta.url), "utf8");

/** A run that exited 0 and printed this. */
export const scoreOf = (stdout, more = {}) =>
  toScore({ code: 0, timedOut: false, started: true, seconds: 1, stdout, stderr: "", truncated: false, ...more });

/** What a later output gives at an address, when the baseline was measured on `base`. */
export function later(base, output, address) {
  const value = valueAt(scoreOf(output), address, shapeOf(scoreOf(base).readings.get(address)));
  return value.unknown ?? value;
}

export const withoutLines = (text, pattern) =>
  text
    .split("\n")
    .filter((line) => !pattern.test(line))
    .join("\n");
