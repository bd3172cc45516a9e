import { meanOf } from "../core/mean.js";
import { NUMBER_LIKE, readNumber } from "../formats/number.js";

/** A limit that is set against the base's own number: `factor * base + offset`. */
export interface Relative {
  factor: number;
  offset: number;
}

const BASE = String.raw`(?:the )?(?:base(?:line)?|today)(?![\w'\u2019]|[.-][a-z_])`;
const NUMBER = `(${NUMBER_LIKE})`;
const PERCENT = "(?: ?%| percent)";
const TIMES = "(?: ?[*×·x] ?| times )";

type Factor = (number: number) => number;

/** The ways to write the factor. Each has one number at most. */
const SPELLINGS: [pattern: string, factor: Factor, isShift?: true][] = [
  [`${NUMBER}${PERCENT}(?: of |${TIMES})${BASE}`, (share) => share / 100],
  [`${NUMBER}${PERCENT} (?:above |over |(?:more|higher) than )${BASE}`, (share) => 1 + share / 100, true],
  [`${NUMBER}${PERCENT} (?:below |under |(?:less|fewer|lower) than )${BASE}`, (share) => 1 - share / 100, true],
  [`${NUMBER}(?: of |${TIMES})?${BASE}`, (factor) => factor],
  [`${BASE} ?\\+ ?${NUMBER}${PERCENT}`, (share) => 1 + share / 100, true],
  [`${BASE} ?[-−–] ?${NUMBER}${PERCENT}`, (share) => 1 - share / 100, true],
  [`${BASE}${TIMES}${NUMBER}`, (factor) => factor],
  [`${BASE} ?/ ?${NUMBER}`, (divisor) => 1 / divisor],
  [BASE, () => 1],
];

const OFFSET = `^ ?([-−–+]) ?${NUMBER}(?!${PERCENT})`;

/** Rounds away floating-point error, so that 95% and 0.95 are the same limit. */
const tidy = (value: number, digits = 14): number => Number(value.toPrecision(digits)) + 0;

interface RelativeReading {
  relative: Relative;
  isShift?: boolean;
  /** The text after it. */
  rest: string;
  warning?: string;
}

/** Reads a limit such as `1.05 * base` from the start of the text. Undefined when it starts with none. */
export function readRelative(text: string): RelativeReading | { problem: string } | undefined {
  if (!/base|today/i.test(text)) return undefined;
  for (const [pattern, factorOf, isShift] of SPELLINGS) {
    const [scaled, typed = "1"] = new RegExp(`^${pattern}`, "i").exec(text) ?? [];
    if (scaled === undefined) continue;
    const [added = "", sign, size = "0"] = new RegExp(OFFSET).exec(text.slice(scaled.length)) ?? [];
    const [number, shift] = [readNumber(typed), readNumber(size)];
    if ("problem" in number) return number;
    if ("problem" in shift) return shift;
    const factor = factorOf(number.value);
    if (!(factor > 0 && Number.isFinite(factor))) return { problem: "the factor of `base` has to be above 0" };
    return {
      relative: { factor: tidy(factor), offset: (sign === "+" ? shift.value : -shift.value) + 0 },
      isShift,
      rest: text.slice(scaled.length + added.length),
      warning: number.warning ?? shift.warning,
    };
  }
  return undefined;
}

/** 5% below a base that is under zero is further from zero, so there a shift has the other factor. */
export const onBase = (relative: Relative, isShift: boolean | undefined, repeats: readonly number[]): Relative =>
  isShift && meanOf(repeats) < 0 ? { ...relative, factor: tidy(2 - relative.factor) } : relative;

/** The one spelling that is printed. */
export const showRelative = ({ factor, offset }: Relative): string =>
  `${factor === 1 ? "" : `${factor} * `}base${offset === 0 ? "" : ` ${offset < 0 ? "-" : "+"} ${Math.abs(offset)}`}`;

/** The limit, when the base gave this number. */
export const limitAt = ({ factor, offset }: Relative, base: number): number =>
  factor === 1 && offset === 0 ? base : tidy(factor * base + offset);

/** The limit as a number, given the base's repeats. Digits far below the noise are dropped. */
export function limitOver(relative: Relative, repeats: readonly number[]): number {
  const base = meanOf(repeats);
  const limit = limitAt(relative, base);
  if (new Set(repeats).size === 1) return limit;
  const short = tidy(limit, 6);
  return limit === base || Math.abs(short - limit) <= Math.abs(limit - base) / 1000 ? short : limit;
}
