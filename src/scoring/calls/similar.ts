import type { Dice } from "../comparison/dice.js";
import { inAscii, type Json } from "../comparison/input.js";
import { FIXED, isRecord } from "../comparison/shape.js";

// Calls that are new, yet take about as long as a recorded one. A comparison's inputs would not do: they seek edges.

/** How a call is varied. */
export interface Way {
  /** The arguments that change. */
  vary: string[];
  /** The share of a text's letters and digits that change. With 0, only one or two places in all do. */
  share: number;
}

/** A character changes only to another of its kind, so that a number, a colour or a name stays one. */
const KINDS = ["123456789", "0123456789", "abcdef", "ABCDEF", "ghijklmnopqrstuvwxyz", "GHIJKLMNOPQRSTUVWXYZ"];
const KIND_OF = new Map(KINDS.toReversed().flatMap((kind) => [...kind].map((character) => [character, kind])));

function changedText(text: string, changes: number, dice: Dice): string {
  const characters = [...text];
  const open = characters.flatMap((character, at) => (KIND_OF.has(character) || character > "\xff" ? at : []));
  for (let left = open.length > 0 ? changes : 0; left > 0; left--) {
    const at = dice.pick(open);
    const kind = KIND_OF.get(characters[at] ?? "");
    characters[at] = kind ? kind.charAt(dice.upTo(kind.length - 1)) : (characters[dice.pick(open)] ?? "");
  }
  return characters.join("");
}

/** A whole number may be a size, so it stays within a tenth. */
function changedNumber(number: number, dice: Dice): number {
  const other = number * (0.9 + dice.share() / 5);
  return Number.isInteger(number) ? Math.round(other) : Number(other.toPrecision(10));
}

function largestIn(value: Json): number {
  if (typeof value === "number") return Math.ceil(Math.abs(value));
  return typeof value === "object" && value
    ? Object.values(value).reduce<number>((most, part) => Math.max(most, largestIn(part)), 0)
    : 0;
}

/** Changes every part. Equal texts stay equal, and whole numbers in lists keep their order. */
function widely(value: Json, share: number, dice: Dice): Json {
  const texts = new Map<string, string>();
  // It is far enough that what is kept for one call's numbers seldom serves the next.
  const shift = dice.upTo(100 * Math.min(1e6, largestIn(value) + 1));
  const change = (part: Json, isListed = false): Json => {
    if (typeof part === "number") return isListed && Number.isInteger(part) ? part + shift : changedNumber(part, dice);
    if (typeof part === "string") {
      const changed = texts.get(part) ?? changedText(part, Math.ceil(share * part.length), dice);
      texts.set(part, changed);
      return changed;
    }
    if (Array.isArray(part)) return part.map((item) => change(item, true));
    if (!isRecord(part) || FIXED in part) return part;
    return Object.fromEntries(Object.entries(part).map(([key, member]) => [key, change(member)]));
  };
  return change(value);
}

/** Changes one place. */
function narrowly(value: Json, dice: Dice): Json {
  if (typeof value === "number") return changedNumber(value, dice);
  if (typeof value === "string") return changedText(value, 1, dice);
  if (Array.isArray(value) && value.length > 0) {
    const at = dice.upTo(value.length - 1);
    const [item = null, other] = [value[at], dice.pick(value)];
    // A number in a list may be an index, for which another of the list's is as good.
    return value.with(
      at,
      typeof item === "number" && typeof other === "number" && other !== item ? other : narrowly(item, dice),
    );
  }
  if (!isRecord(value) || FIXED in value) return value;
  const key = dice.pick(Object.keys(value));
  return key === undefined ? value : { ...value, [key]: narrowly(value[key] ?? null, dice) };
}

function similarCall(call: Json, { vary, share }: Way, dice: Dice): string {
  const changed = Object.entries(isRecord(call) ? call : {}).map(([key, part]) => {
    if (!vary.includes(key)) return [key, part];
    return [key, narrowly(share > 0 ? widely(part, share, dice) : narrowly(part, dice), dice)];
  });
  return inAscii(JSON.stringify(Object.fromEntries(changed)));
}

/** Draws calls that are not among `seen`, and adds them to it. Undefined when few are left to draw. */
export function newSimilarCall(call: Json, way: Way, dice: Dice, seen: Set<string>): string | undefined {
  for (let tries = 0; tries < 8; tries++) {
    const drawn = similarCall(call, way, dice);
    if (seen.size < seen.add(drawn).size) return drawn;
  }
  return undefined;
}

/** For each call, the arguments that hold its data and are no settings, the likeliest first. */
export function dataArguments(calls: readonly Json[]): string[][] {
  const written = calls.map((call) =>
    Object.entries(isRecord(call) ? call : {})
      .map(([key, part]) => ({ key, text: JSON.stringify(part) }))
      .filter(
        ({ text }) =>
          /[\p{L}\d]/u.test(text.replace(/"[^"]*":|true|false|null/g, "")) && !text.startsWith(`{"${FIXED}"`),
      ),
  );
  const values = new Map<string, Set<string>>();
  for (const { key, text } of written.flat()) values.set(key, (values.get(key) ?? new Set()).add(text));
  const variety = (key: string) => values.get(key)?.size ?? 0;
  return written.map((parts) => {
    const [first, ...others] = parts.sort((a, b) => variety(b.key) - variety(a.key) || b.text.length - a.text.length);
    const isData = ({ key, text }: (typeof parts)[number]) =>
      variety(key) > 2 && 2 * variety(key) >= variety(first?.key ?? "") && !text.startsWith("{");
    return first ? [first.key, ...others.filter(isData).map(({ key }) => key)] : [];
  });
}
