import { type Input, inAscii, isValue, type Json } from "./input.js";

/** What the samples show at one place in a value. Variation keeps to it, since honest code may treat nonsense otherwise. */
export interface Shape {
  seen: Json[];
  texts: string[];
  /** The texts are a few names that come again and again, such as a mode. */
  isChoice: boolean;
  /** So many types were seen that the code must take any. */
  isAnything: boolean;
  hasFraction: boolean;
  /** Every number is a fraction, so the code may take them for a type of their own. */
  isFloat: boolean;
  /** For a list whose places each have a meaning, such as a call's arguments. */
  slots?: Shape[];
  /** For any other list. Absent when only empty ones were seen. */
  item?: Shape;
  members: Map<string, Shape>;
  /** The keys that some samples lack. */
  optional: string[];
  /** The keys are data, and not names that the code knows. */
  isMap: boolean;
}

/** What stands under this key is never varied. */
export const FIXED = "$fixed";

export const isRecord = (value: Json | undefined): value is Record<string, Json> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const typeOf = (value: Json) => (Array.isArray(value) ? "list" : typeof value);

/** Null may stand for a value of any type. */
const typesIn = (values: readonly Json[]) => new Set(values.filter((value) => value !== null).map(typeOf));

const at = (lists: readonly Json[][], index: number) => lists.flatMap((list) => list.slice(index, index + 1));

const isName = (value: Json) => typeof value === "string" && /^[a-z_-][\w.-]{0,30}$/i.test(value);
const isChoice = (values: readonly Json[]) =>
  values.length >= 4 && values.every(isName) && new Set(values).size <= values.length / 2;

/** A tuple's places differ in type. Where they do not, short lists that all have one length are taken for tuples. */
function slotsOf(lists: readonly Json[][], isCall: boolean): Json[][] | undefined {
  const longest = lists.reduce((most, { length }) => Math.max(most, length), 0);
  if (longest === 0 || longest > 12) return undefined;
  const slots = Array.from({ length: longest }, (_, index) => at(lists, index));
  const isMixed = typesIn(lists.flat()).size > 1 && slots.every((slot) => typesIn(slot).size <= 1);
  const isEven = longest <= 4 && (isCall || lists.length > 1) && lists.every(({ length }) => length === longest);
  return isMixed || isEven ? slots : undefined;
}

/** `isCall` says that the values are calls of one function, so that their lists may be its arguments. */
function shapeOf(seen: Json[], isCall = false): Shape {
  const lists = seen.filter((value) => Array.isArray(value));
  const records = seen.filter(isRecord);
  const byKey = new Map<string, Json[]>();
  for (const [key, value] of records.flatMap(Object.entries)) byKey.get(key)?.push(value) ?? byKey.set(key, [value]);
  const counts = [...byKey.values()].map(({ length }) => length);
  const slots = slotsOf(lists, isCall);
  const texts = seen.filter((value) => typeof value === "string");
  const numbers = seen.filter((value) => typeof value === "number");
  return {
    seen,
    texts,
    isChoice: isChoice(texts),
    isAnything: typesIn(seen).size >= 3,
    hasFraction: !numbers.every(Number.isInteger),
    isFloat: numbers.length > 0 && !numbers.some(Number.isInteger),
    slots: slots?.map((slot) => shapeOf(slot)),
    item: slots || lists.flat().length === 0 ? undefined : shapeOf(lists.flat()),
    members: new Map([...byKey].map(([key, values]) => [key, shapeOf(values, isCall && key.startsWith("arg"))])),
    optional: [...byKey].flatMap(([key, { length }]) => (length < records.length ? key : [])),
    isMap: records.length > 1 && counts.length >= 4 && counts.filter((count) => count === 1).length > counts.length / 2,
  };
}

const partAt = (value: Json, key: string): Json =>
  (typeof value === "object" && value !== null ? (value as Record<string, Json>)[key] : null) ?? null;

/** A shape for each sample. Where one part names the function to call, each function's samples get a shape of their own. */
export function shapesOf(samples: Json[]): Shape[] {
  const [first] = samples;
  const keys =
    typeof first === "object" && first !== null ? Object.keys(first).slice(0, Array.isArray(first) ? 1 : 12) : [];
  const key = keys.find((key) => isChoice(samples.map((sample) => partAt(sample, key))));
  const nameOf = (sample: Json) => (key === undefined ? null : partAt(sample, key));
  const shapes = new Map<Json, Shape>();
  for (const name of new Set(samples.map(nameOf))) {
    const shape = shapeOf(
      samples.filter((sample) => nameOf(sample) === name),
      key !== undefined,
    );
    const part = key === undefined ? undefined : (shape.members.get(key) ?? shape.slots?.[0]);
    if (part) part.isChoice = true;
    shapes.set(name, shape);
  }
  return samples.flatMap((sample) => shapes.get(nameOf(sample)) ?? []);
}

export const ANY_SHAPE: Shape = shapeOf([]);

/** JSON, in which a whole number is `3.0` where the samples have only fractions. */
function jsonOf(value: Json, shape = ANY_SHAPE): string {
  if (Array.isArray(value)) return `[${value.map((item, at) => jsonOf(item, shape.slots?.[at] ?? shape.item))}]`;
  if (isRecord(value))
    return `{${Object.entries(value).map(([key, part]) => `${JSON.stringify(key)}:${jsonOf(part, shape.members.get(key))}`)}}`;
  const json = JSON.stringify(value);
  return shape.isFloat && /^-?\d+$/.test(json) ? `${json}.0` : json;
}

/** An input of the same kind as `like`, with another value. */
export const withValue = (like: Input, value: Json, shape: Shape): Input => ({
  ...like,
  data: isValue(like) ? inAscii(jsonOf(value, shape)) : String(value),
});
