import { addressed, type Benchmark, figure } from "../benchmark.js";
import type { Reader } from "../reader.js";

const THREE_COUNTS = /^(\d+) +(\d+) +(\d+)(?: (\S.*))?$/;
const ONE_COUNT = /^(\d+) (\S.*)$/;

function threeCounts(line: string, isOnlyLine: boolean): Benchmark[] {
  const [, lines, words, bytes, file] = THREE_COUNTS.exec(line) ?? [];
  const isPossible = Number(bytes) >= Math.max(Number(lines), Number(words));
  // Three numbers could be any table's row, so they need a file's name or to be all that was printed.
  const isPath = file !== undefined && /[./]/.test(file) && !file.includes(" ");
  const isFourthNumber = /^[\d.-]+(\s|$)/.test(file ?? "");
  if (!isPossible || isFourthNumber || !(isOnlyLine || isPath || file === "total")) return [];
  const figures = [...figure("bytes", bytes, "B"), ...figure("lines", lines), ...figure("words", words)];
  return [{ name: file ?? "wc", main: "bytes", figures }];
}

/** One count a file. The rows above `total` are taken for `wc`'s only if they add up to it. */
function oneCountEach(lines: readonly string[]): Benchmark[] {
  const end = lines.findLastIndex((line) => /^\d+ total$/.test(line));
  const rows: Benchmark[] = [];
  let left = 0;
  for (let at = end; at >= 0 && (rows.length < 3 || left > 0); at--) {
    const [, count, name] = ONE_COUNT.exec(lines[at] ?? "") ?? [];
    if (!name) break;
    left += at === end ? Number(count) : -Number(count);
    rows.push({ name, figures: figure("count", count), ...(at === end && { main: "count" }) });
  }
  return left === 0 && rows.length > 2 ? rows : [];
}

/** `9  27  149 sum.mjs`, or several files and their `total`. One count of one file is a lone number. */
export const wcReader: Reader = {
  id: "wc",
  cue: /\d total|\d +\d+ +\d/,
  sideEffects: /^score$/,
  read({ lines }) {
    const rows = lines.flatMap((line) => (THREE_COUNTS.test(line) ? threeCounts(line, lines.length === 1) : []));
    const totalFirst = [...rows.filter(({ name }) => name === "total"), ...rows.filter(({ name }) => name !== "total")];
    return addressed([...totalFirst, ...oneCountEach(lines)]);
  },
};
