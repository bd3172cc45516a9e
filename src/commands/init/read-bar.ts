import { oneLine } from "../../core/wording.js";
import { NUMBER_LIKE, readNumber, showNumber, splitNumber } from "../../formats/number.js";
import { convert } from "../../formats/units.js";
import { type Limit, readLimit, writtenLimit } from "../../plan/comparison.js";
import { type Direction, gain } from "../../plan/objective.js";
import { limitAt } from "../../plan/relative.js";
import type { Reading } from "../../scoring/readers/reader.js";

const AMOUNT = new RegExp(`^(?:(${NUMBER_LIKE}) ?(%|percent|x|×|times)|(twice|double|half|halve))(?![a-z])(.*)$`);
const WAYS: [Direction | "better" | "worse", RegExp][] = [
  ["worse", /\b(slower|worse)\b/],
  ["better", /\b(faster|quicker|better|speed-?up|improvement|as (fast|quick|good))\b/],
  ["min", /\b(lower|less|fewer|smaller|shorter|cheaper|down|below)\b/],
  ["max", /\b(higher|more|larger|bigger|greater|up|above)\b/],
];

type Today = Pick<Reading, "value" | "unit">;

/** A share of today's score, from words such as "20% faster" or "twice as fast". */
function factorIn(words: string, direction: Direction, today: Today): number | { problem: string } | undefined {
  const [, typed, sign, named, rest] = AMOUNT.exec(words) ?? [];
  if (rest === undefined) return undefined;
  const amount = named ? { value: 2 } : readNumber(typed ?? "");
  if ("problem" in amount) return { problem: `${amount.problem}.` };
  const way = named?.startsWith("hal") ? "min" : WAYS.find(([, pattern]) => pattern.test(rest))?.[0];
  if (way && way !== "better" && way !== direction)
    return { problem: `That would be worse, since ${direction === "min" ? "lower" : "higher"} is better.` };
  const isPercent = sign === "%" || sign === "percent";
  // "90%" of a coverage or an accuracy is a score, and not a gain.
  const mayBeScore = isPercent && !way && (today.unit === "%" || (direction === "max" && today.value <= 1));
  if (mayBeScore && today.unit === "%") return undefined;
  if (mayBeScore)
    return { problem: `Say "${typed}% better", or give the score itself, such as ${amount.value / 100}.` };
  const falls = (direction === "min") === today.value > 0;
  const factor = isPercent ? 1 + (falls ? -amount.value : amount.value) / 100 : falls ? 1 / amount.value : amount.value;
  return factor > 0
    ? Number(factor.toPrecision(6))
    : { problem: 'Nothing falls by 100% or more. Try "50% lower", "2x faster", or a score.' };
}

function limitIn(words: string, direction: Direction, today: Today): Limit | { problem: string } {
  const written = readLimit(words);
  if (!("problem" in written) && written.relative) return written;
  const factor = factorIn(words.toLowerCase(), direction, today);
  if (typeof factor === "object") return factor;
  if (factor !== undefined) return { relative: { factor, offset: 0 } };
  const { number = "", rest = "" } = splitNumber(words) ?? {};
  const read = readNumber(number);
  const unit = rest.trim();
  const isShort = unit === "" || unit === today.unit?.split("/")[0];
  const limit =
    "value" in read
      ? isShort
        ? read.value
        : (convert(read.value, unit, today.unit) ?? convert(read.value, unit, today.unit?.split("/")[0]))
      : undefined;
  const example = `${showNumber(today.value * (direction === "min" ? 0.8 : 1.2), 3)}${today.unit ? ` ${today.unit}` : ""}`;
  return limit === undefined
    ? { problem: `Give a share, such as "20% better", or a score, such as ${example}.` }
    : { limit };
}

/** Turns a person's answer about the bar into the text that a plan holds. */
export function readBarAnswer(answer: string, direction: Direction, today: Today): string | { problem: string } {
  const words = oneLine(answer).replace(
    /^(?:(?:make it|at least|at most|about|by|to|under|below|above|over) |[<>≤≥]=? ?)+|[.!]$/gi,
    "",
  );
  const read = limitIn(words, direction, today);
  if ("problem" in read) return read;
  const bar = read.relative ? limitAt(read.relative, today.value) : (read.limit ?? Number.NaN);
  if (gain(direction, bar, today.value) > 0) return writtenLimit(read) ?? "";
  return { problem: `That is ${showNumber(bar, 5)}, which is no better than today's ${showNumber(today.value, 5)}.` };
}
