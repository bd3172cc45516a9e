/** A number that was read, or why the text that looks like one was not. */
export type NumberReading = { value: number; warning?: string } | { problem: string };

/** The source of a pattern for anything that starts like a number, readable or not. */
export const NUMBER_LIKE = String.raw`[-+\u2212\u2013]?(?:(?:\d(?:[\d_]|[.,](?=\d))*(?:\.(?=[eE][-+\u2212]?\d))?|[.,]\d+)(?:[eE][-+\u2212]?\d+)?|(?:[nN]a[nN]|NAN|[iI]nf(?:inity)?|INF)\b|\u221e)`;

const PLAIN = /^(\d+\.?\d*|\.\d+)$/;

function readDigits(digits: string, typed: string): { text: string; warning?: string } | { problem: string } {
  if (PLAIN.test(digits)) return { text: digits };
  if (/^\d+(_\d+)+(\.\d+)?$/.test(digits)) return { text: digits.replaceAll("_", "") };
  if (/^[1-9]\d{0,2},\d{3}$/.test(digits)) {
    const [thousands, decimal] = [digits.replace(",", ""), digits.replace(",", ".")];
    return { problem: `${typed} is ambiguous: it could be ${thousands} or ${decimal}` };
  }
  if (/^[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/.test(digits)) return { text: digits.replaceAll(",", "") };
  if (/^(\d+|[1-9]\d{0,2}(\.\d{3})+),\d+$/.test(digits)) {
    const text = digits.replaceAll(".", "").replace(",", ".");
    return { text, warning: `the comma in ${typed} was read as a decimal point` };
  }
  return { problem: `${typed} is not a number` };
}

/** The one number reader, for plans and scorers alike. The whole text must be the number. */
export function readNumber(text: string): NumberReading {
  const typed = text.trim();
  const [, sign = "", digits = "", exponent = ""] =
    /^([-+]?)(.*?)([eE][-+]?\d+)?$/s.exec(typed.replace(/[−–]/g, "-")) ?? [];
  if (/^(nan|inf|infinity|∞)$/i.test(digits)) return { problem: `${typed} is not a finite number` };
  const read = readDigits(digits, typed);
  if ("problem" in read) return read;
  const value = Number(sign + read.text + exponent);
  if (!Number.isFinite(value)) return { problem: `${typed} is not a finite number` };
  // Adding zero turns -0 into 0, so that the two have one digest.
  return { value: value + 0, ...(read.warning && { warning: read.warning }) };
}

const LEADING = new RegExp(`^(${NUMBER_LIKE})(.*)$`, "s");

/** Splits text that starts like a number into that part and the rest. */
export function splitNumber(text: string): { number: string; rest: string } | undefined {
  const [, number, rest = ""] = LEADING.exec(text) ?? [];
  return number === undefined ? undefined : { number, rest };
}

/** A measured number, rounded for people. Whole numbers are kept whole. */
export const showNumber = (value: number, digits = 7): string =>
  String(Number.isInteger(value) ? value : Number(value.toPrecision(digits)));

/** A score before and after, with as many digits as it takes to tell them apart. */
export function showChange(from: number, to: number, digits = 7): string {
  const [before, after] = [showNumber(from, digits), showNumber(to, digits)];
  return before === after && from !== to && digits < 17 ? showChange(from, to, digits + 1) : `${before} to ${after}`;
}
