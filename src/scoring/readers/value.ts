import { oneLine, quote } from "../../core/wording.js";
import { readNumber, splitNumber } from "../../formats/number.js";
import type { Value } from "./reader.js";

export const LONGEST_LINE = 1000;

export const UNIT = /^ ?([%°a-zµμ\xc0-\u1fff][a-z_/%²³µμ\xc0-\u1fff]{0,19})?\.?$/i;

/** Underscores part thousands. Any other use of them, as in `458586581_0_0`, makes an id. */
export const isId = (number: string): boolean => number.includes("_") && !/^\D?\d{1,3}(_\d{3})+([.eE]|$)/.test(number);

/** A number and its unit, or why the text is not one. */
export function readValue(text: string): Value {
  const split = splitNumber(oneLine(text));
  if (!split || isId(split.number)) return { problem: `${quote(text)} is not a number`, wordy: true };
  const unit = UNIT.exec(split.rest);
  if (!unit || /^0x[0-9a-f]+$/i.test(text))
    return { problem: `${quote(text)} is not one number; print one value a line` };
  if (/^[kKMG]$/.test(unit[1] ?? "")) return { problem: `${quote(text)} is abbreviated; print the whole number` };
  const read = readNumber(split.number);
  return "problem" in read || !unit[1] ? read : { ...read, unit: unit[1] };
}
