import { quote } from "../core/wording.js";
import { readNumber, splitNumber } from "../formats/number.js";
import { blanksIn } from "../formats/words.js";

export type Operator = "<=" | "<" | ">=" | ">" | "==" | "!=";

/** `address op number`. The operator and the number are undefined while they are blanks. */
export interface Comparison {
  address: string;
  op?: Operator;
  limit?: number;
  note: string;
  warning?: string;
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

/** A number and the remark after it. */
export function readLimit(text: string): { limit: number; note: string; warning?: string } | Unparsed {
  const split = splitNumber(text);
  if (!split) return { problem: text ? `${quote(text)} is not a number` : "the number is missing" };
  if (CHANGES_THE_NUMBER.test(split.rest)) {
    return { problem: `${quote(text)} is not one plain number, in the scorer's own unit` };
  }
  const read = readNumber(split.number);
  if ("problem" in read) return read;
  return { limit: read.value, note: split.rest.replace(/^[\s,;:.—–-]+/, ""), warning: read.warning };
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
