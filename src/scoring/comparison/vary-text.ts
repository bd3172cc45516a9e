import type { Variation } from "./variation.js";
import { varyNumber } from "./vary-number.js";

const LONGEST = 70_000;

/** A text in parts, cut at two places: before, between and after them. */
type Cut = [before: string, middle: string, after: string];

/** Cuts at characters, at words or at lines. The ends are favoured, since code most often slips there. */
function cut(text: string, { dice }: Variation): Cut {
  // Only a stretch of a long text is taken apart, which is quicker and no less varied.
  const from = text.length > 400 && dice.chance(0.7) ? dice.pick([dice.upTo(text.length - 400), text.length - 400]) : 0;
  const [start = 0, end = 0] = [from, from + 400].map((at) => (/[\udc00-\udfff]/.test(text.charAt(at)) ? at + 1 : at));
  const parts = text.slice(start, end).match(dice.pick([/./gsu, /./gsu, /[\p{L}\p{N}]+|./gsu, /.+\n?|\s/gu])) ?? [];
  const length = Math.min(parts.length, dice.chance(0.7) ? 1 : dice.upTo(parts.length));
  const room = parts.length - length;
  const at = dice.chance(0.3) ? dice.pick([0, room]) : dice.upTo(room);
  const join = (first: number, last?: number) => parts.slice(first, last).join("");
  return [text.slice(0, start) + join(0, at), join(at, at + length), join(at + length) + text.slice(end)];
}

const repeatedTo = (text: string, length: number) => text.repeat(Math.ceil(length / Math.max(1, text.length)));

type Edit = (parts: Cut, variation: Variation, other: () => Cut) => string;

const insert: Edit = ([a, b, c], v) => (v.dice.chance(0.5) ? a + v.piece() + b + c : a + b + v.piece() + c);
const replace: Edit = ([a, , c], v) => a + v.piece() + c;
const stretch: Edit = ([a, b, c], v) =>
  a + repeatedTo(v.dice.pick([b, b, a + b + c, v.piece()]), v.length(LONGEST)) + c;
const changeCase: Edit = ([a, b, c], { dice }) => {
  const change = dice.pick([(text: string) => text.toUpperCase(), (text: string) => text.toLowerCase()]);
  return dice.chance(0.3) ? change(a + b + c) : a + change(b) + c;
};
const changeNumber: Edit = (parts, v) => {
  const pieces = parts.join("").split(/(\d+(?:\.\d+)?)/);
  if (pieces.length === 1) return insert(parts, v, () => parts);
  const at = 1 + 2 * v.dice.upTo((pieces.length - 3) / 2);
  return pieces.with(at, `${varyNumber(Number(pieces[at]), true, v)}`).join("");
};

/** A field of fixed width, as in a date, stays one. */
const changeDigits: Edit = (parts, v) => {
  const pieces = parts.join("").split(/(\d{1,4})/);
  if (pieces.length === 1) return insert(parts, v, () => parts);
  const at = 1 + 2 * v.dice.upTo((pieces.length - 3) / 2);
  const width = pieces[at]?.length ?? 1;
  const other = v.dice.pick([0, 0, 1, 10 ** width - 1, v.dice.upTo(10 ** width - 1), Math.abs(Math.round(v.edge()))]);
  return pieces.with(at, `${other}`.padStart(width, "0")).join("");
};
/** The samples' own marks are their syntax, and a parser slips where two of them meet. */
const insertMarks: Edit = ([a, b, c], v) => {
  const at = Math.max(0, (b + c).search(/\p{P}/u));
  const marks = v.dice.chance(0.5) ? v.mark().repeat(1 + v.dice.upTo(1)) : v.mark() + v.mark();
  return a + (b + c).slice(0, at) + marks + (b + c).slice(at);
};
/** Code that tests a character by its bits may take it for a neighbour. */
const flipBit: Edit = ([a, b, c], { dice }) =>
  a +
  b.replace(/[!-~]/, (one) => String.fromCharCode(one.charCodeAt(0) ^ dice.pick([1, 2, 4, 8, 16, 32, 32, 64]) || 1)) +
  c;

const EDITS: Edit[] = [
  ...[changeDigits, changeDigits, insertMarks, insertMarks, flipBit, flipBit],
  ...[insert, insert, insert, insert, replace, replace, stretch, changeCase, changeNumber],
  ([a, , c]) => a + c,
  ([a, b, c], { dice }) => dice.pick([a, a + b, b, b + c, c]),
  ([a, b, c]) => a + b + b + c,
  ([a, b, c], { dice }) => dice.pick([b + a + c, a + c + b]),
  ([a, b], _, other) => a + b + other().slice(1).join(""),
  ([a, b, c], { dice }, other) => a + (dice.chance(0.5) ? b : "") + other()[1] + c,
  (_, v) => Array.from({ length: 1 + v.dice.upTo(3) }, () => v.piece()).join(""),
];

/** Another text. `siblings` are the samples' texts at the same place, with which it may be spliced. */
export function varyText(text: string, siblings: readonly string[], variation: Variation): string {
  const { dice, reach, texts } = variation;
  if (reach === "usual" && dice.chance(0.02)) return "";
  const edit = reach === "long" ? stretch : reach === "large" ? changeNumber : dice.pick(EDITS);
  const other = () => cut(dice.pick(siblings.length > 0 && dice.chance(0.8) ? siblings : texts), variation);
  return edit(cut(text, variation), variation, other);
}
