import { convert } from "./units.js";

/** The units in which people read a time or a size, largest first. */
const SCALES = [
  ["s", "ms", "µs", "ns"],
  ["GB", "MB", "kB", "B"],
];

/** So many digits, with an exponent only where the zeros could not be counted. A whole number is kept whole. */
function plainNumber(value: number, digits: number): string {
  if (Number.isInteger(value) || !Number.isFinite(value)) return `${value}`;
  const rounded = Number(value.toPrecision(digits));
  if (Math.abs(rounded) < 1e-9) return `${rounded}`;
  const places = Math.max(0, digits - 1 - Math.floor(Math.log10(Math.abs(rounded))));
  return places === 0 ? value.toFixed(0) : rounded.toFixed(places).replace(/\.?0+$/, "");
}

/** A measured number with its unit, as in "186 µs". */
export function showQuantity(value: number, unit?: string, digits = 3): string {
  const [amount, ...per] = unit?.split("/") ?? [];
  const sizeIn = (to: string) => Math.abs(Number(convert(value, amount, to)?.toPrecision(digits)));
  const scale = value === 0 ? undefined : SCALES.find(([largest = ""]) => convert(1, amount, largest) !== undefined);
  const to = scale?.find((each) => sizeIn(each) >= 1) ?? scale?.at(-1) ?? amount;
  const number = plainNumber(convert(value, amount, to) ?? value, digits);
  return to ? `${number}${to === "%" ? "" : " "}${[to, ...per].join("/")}` : number;
}

/** As many digits as it takes to tell two numbers apart, and at least three. */
export function digitsApart(a: number, b: number, digits = 3): number {
  return a === b || digits >= 17 || a.toPrecision(digits) !== b.toPrecision(digits)
    ? digits
    : digitsApart(a, b, digits + 1);
}

export function showRange(from: number, to: number, unit?: string): string {
  return [from, to].map((value) => showQuantity(value, unit, digitsApart(from, to))).join(" to ");
}
