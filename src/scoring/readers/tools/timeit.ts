import { addressed, figure } from "../benchmark.js";
import type { Reader } from "../reader.js";

const RESULT = /\d loops?, best of \d+: (\S+) (\w+) per loop$/;

/** `50 loops, best of 5: 389 usec per loop`. Results have no names, so several are numbered. */
export const timeitReader: Reader = {
  id: "timeit",
  cue: / per loop/,
  read({ lines }) {
    const results = lines.filter((line) => line.endsWith(" per loop") && RESULT.test(line));
    return addressed(
      results.map((line, index) => {
        const [, time, unit] = RESULT.exec(line) ?? [];
        const numbered = results.length > 1 && { name: `timeit_${index + 1}`, note: `one of ${results.length}` };
        return { name: "timeit", main: "best", figures: figure("best", time, unit, "s"), ...numbered };
      }),
    );
  },
};
