import { quote } from "../core/wording.js";
import { readNumber, splitNumber } from "../formats/number.js";
import { blanksIn } from "../formats/words.js";
import { type Relative, readRelative, showRelative } from "./relative.js";

export type Operator = "<=" | "<" | ">=" | ">" | "==" | "!=";

/** A number, or a relative limit. That has a number too, once the base is measured. */
export interface Limit {
  limit?: number;
  relative?: Relative;
  /** It says how far above or below the base, as `base - 5%` does. */
  isShift?: boolean;
}

/** `address op limit`. The operator and the limit are undefined while they are blanks. */
export interface Comparison extends Limit {
  address: string;
  op?: Operator;
  note: string;
  warning?: string;
  /** What to do about the warning, if it is not about a decimal comma. */
  fix?: string;
}

export type Unparsed = { problem: string };

const OPERATORS: Record<string, Operator> = {
  ...{ "<=": "<=", "<": "<", ">=": ">=", ">": ">", "==": "==", "!=": "!=" },
  ...{ "≤": "<=", "⩽": "<=", "≥": ">=", "⩾": ">=", "≠": "!=" },
};
const SHAPE = /^([^\s<>=!≤⩽≥⩾≠]+) ?(<<[^<>]+>>|[<>=!≤⩽≥⩾≠]+?(?=<<)|[<>=!≤⩽≥⩾≠]+) ?(.*)$/;
// What follows a number may not change its size or add a condition: it would be read as a remark and lost.
const CHANGES_THE_NUMBER =
  /^(?:[^\s,;:.)—–]|–\d|[.,:]\S|[,;] (?:and )?\S+ ?[<>=!≤≥≠]+ ?-?\d)|^ (?:[\d%*×/^+±<>=≤≥→]|->|(?:or|to) -?\d|(?:below|above|under|over|less|fewer|more|faster|slower|lower|higher|smaller|better)(?: than| the)* (?:base|baseline|today|now|before)\b|[-–] ?\d\S*$|(?:k|x|percent|thousand|million|billion|times)\b|(?:and|or|&&|\|\|) \S+ ?[<>=!≤≥≠])/i;

const THE_BASE = String.raw`(?:the |its )?(?:base(?:line)?|today|now|before|current|original|previous|old|(?:main|master|trunk|HEAD)(?! (?!branch)[a-z])|what it (?:is|was)(?: now| today| before)?)(?:['\u2019]s)?\b`;
const AGAINST = String.raw`of|above|below|over|under|from|vs\.?|versus|(?:relative|compared) (?:to|with)|(?:more|less|fewer|higher|lower) than`;
// Read as a remark, these words would leave `0.95 of the original` to mean 0.95.
const RELATIVE_WORDS = new RegExp(
  String.raw`^(?: (?!down |up )[a-z\u00b5%]{1,6})? (${AGAINST}) ${THE_BASE}(?!\S* \d)( [a-z])?|^ (?:${THE_BASE}|relative)(?=$| [\u2014\u2013-] )|^ \((?:of|[x\u00d7*]|times) ${THE_BASE}\)`,
  "i",
);

/** Whether the words after a number set it against the base. In `30 over the original months`, they may be a remark. */
function soundsRelative(value: number, rest: string): "surely" | "perhaps" | undefined {
  const [words, word = "", noun] = RELATIVE_WORDS.exec(rest) ?? [];
  if (!words) return undefined;
  // A factor of zero makes no sense, so zero is read as an offset from the base.
  if (value === 0) return /above|below|than/i.test(word) ? "perhaps" : undefined;
  return Number.isInteger(value) && noun && word.toLowerCase() !== "of" ? "perhaps" : "surely";
}

/** After a relative limit, only a unit or a remark that is set off may follow. */
const SET_OFF = /^(?: ?(?:[nuµμm]?s|min|[kmg]?i?b|bytes))?(?:$|\.$|[.,;:] | (?:[—–-]+ (?![\d.]+\S*$)|[(#—]))/i;
const SECOND_CONDITION = /^[,;] (?:and )?\S+ ?[<>=!≤≥≠]/;
/** What seems a remark, and goes on with the sum: `- base/10`, or `, less 10%`. */
const MORE_OF_THE_SUM =
  /^ ?[-−–+] ?[(\d.*/ ]*(?:base(?:line)?|today)(?:$| ?[-+*/)]| [—(])|^[,;]? (?:less|minus|plus|times|divided by) (?:\d|base\b)/i;
const RELATIVE_FORM = "a limit relative to the base is written as `1.05 * base` or `base - 0.01`";

const noteIn = (rest: string) => rest.replace(/^[\s,;:.—–-]+/, "");

/** A limit as it is written: `40`, or `0.8 * base`. Undefined while it is a blank. */
export const writtenLimit = ({ limit, relative }: Limit): string | undefined =>
  relative ? showRelative(relative) : limit?.toString();

/** A limit and the remark after it. */
export function readLimit(text: string): Omit<Comparison, "address" | "op"> | Unparsed {
  const scaled = readRelative(text);
  if (scaled && "problem" in scaled) return scaled;
  if (MORE_OF_THE_SUM.test(scaled?.rest ?? splitNumber(text)?.rest ?? ""))
    return { problem: `${quote(text)} is a sum that cannot be read; ${RELATIVE_FORM}` };
  if (scaled && SET_OFF.test(scaled.rest) && !SECOND_CONDITION.test(scaled.rest))
    return { relative: scaled.relative, isShift: scaled.isShift, note: noteIn(scaled.rest), warning: scaled.warning };
  const split = splitNumber(text);
  const hint = () => (/\b(base(line)?|today)\b|%/i.test(text.replace(/ [—–(].*/, "")) ? `; ${RELATIVE_FORM}` : "");
  if (!split) return { problem: text ? `${quote(text)} is not a number${hint()}` : "the number is missing" };
  const read = readNumber(split.number);
  // The patterns below are slow to compile, and most limits give them nothing to read.
  if (!scaled && "value" in read && /^$|^ — /.test(split.rest))
    return { limit: read.value, note: noteIn(split.rest), warning: read.warning };
  const isRelative = soundsRelative("value" in read ? read.value : Number.NaN, split.rest);
  if (scaled || isRelative === "surely") return { problem: `${quote(text)} is not one plain number; ${RELATIVE_FORM}` };
  if (CHANGES_THE_NUMBER.test(split.rest))
    return { problem: `${quote(text)} is not one plain number, in the scorer's own unit${hint()}` };
  if ("problem" in read) return read;
  const doubt = isRelative && {
    warning: `${quote(text)} is read as the plain number ${read.value}`,
    fix: `If that is meant, set the remark off with a dash. If not, ${RELATIVE_FORM}.`,
  };
  return { limit: read.value, note: noteIn(split.rest), warning: read.warning, ...doubt };
}

export function readComparison(text: string): Comparison | Unparsed {
  const [blank] = blanksIn(text);
  if (blank && text.startsWith(blank)) return { problem: "its address is still a blank" };
  const [, address, typed = "", rest = ""] = SHAPE.exec(text) ?? [];
  if (address === undefined) return { problem: "it does not start with one address and an operator" };
  const op = OPERATORS[typed];
  if (!op && typed !== blank) return { problem: `${quote(typed)} is not one of the operators <= < >= > == !=` };
  const [open] = blanksIn(rest);
  if (open && rest.startsWith(open)) return { address, op, note: rest.slice(open.length).replace(/^[\s—–-]+/, "") };
  const number = readLimit(rest);
  return "problem" in number ? number : { address, op, ...number };
}

export function holds(value: number, op: Operator, limit: number): boolean {
  const verdicts = {
    "<=": value <= limit,
    "<": value < limit,
    ">=": value >= limit,
    ">": value > limit,
    "==": value === limit,
    "!=": value !== limit,
  };
  return verdicts[op];
}
