// Arguments as JSON, and back. A type that JSON lacks is an object with one key, such as {"$set": [1, 2]}.
// Variation leaves alone what stands under "$fixed". Jest has built-ins of its own, so `instanceof` is of no use here.
const { types } = require("node:util");

/** Its message names the kind of value. */
class Unstorable extends Error {}

const fixed = (data) => ({ $fixed: data });
const kindOf = (value) => Object.getPrototypeOf(value)?.constructor?.name ?? "object";

function isPlain(value) {
  const prototype = Object.getPrototypeOf(value);
  return prototype === null || (Object.getPrototypeOf(prototype) === null && kindOf(value) === "Object");
}

function encodeObject(value, inner) {
  const kind = kindOf(value);
  if (kind === "Array") return Array.from(value, inner);
  if (kind === "Map") return { $map: [...value].map((pair) => pair.map(inner)) };
  if (kind === "Set") return { $set: [...value].map(inner) };
  if (kind === "Date") return { $date: inner(value.getTime()) };
  if (kind === "RegExp") return fixed({ $regexp: [value.source, value.flags] });
  if (kind === "URL") return { $url: value.href };
  if (kind === "Buffer") return { $buffer: value.toString("latin1") };
  if (types.isTypedArray(value)) return { [`$${kind}`]: Array.from(value, inner) };
  const properties = Object.values(Object.getOwnPropertyDescriptors(value));
  if (!isPlain(value) || properties.some(({ get }) => get))
    throw new Unstorable(isPlain(value) ? "a getter" : `a ${kind}`);
  const entries = Object.entries(value).map(([key, part]) => [key, inner(part)]);
  return entries.some(([key]) => key.startsWith("$")) ? { $object: entries } : Object.fromEntries(entries);
}

/** `recipeOf` gives the calls that made an object, where those were seen. */
function encode(value, recipeOf, depth = 0) {
  const type = typeof value;
  if (value === null || type === "string" || type === "boolean") return value;
  if (type === "number") return Number.isFinite(value) ? value : fixed({ $number: `${value}` });
  if (type === "undefined") return { $undefined: null };
  if (type === "bigint") return { $bigint: `${value}` };
  if (type !== "object") throw new Unstorable(`a ${type}`);
  if (depth > 60) throw new Unstorable("a value that holds itself, or is nested too deep");
  const recipe = recipeOf(value);
  return recipe ? { $made: recipe } : encodeObject(value, (part) => encode(part, recipeOf, depth + 1));
}

const encodeArguments = (values, recipeOf) => ({ ...values.map((value) => encode(value, recipeOf)) });

const TAGS = {
  $fixed: (inner) => inner,
  $undefined: () => undefined,
  $number: Number,
  $bigint: BigInt,
  $map: (pairs) => new Map(pairs),
  $set: (items) => new Set(items),
  $date: (time) => new Date(time),
  $regexp: ([source, flags]) => new RegExp(source, flags),
  $url: (href) => new URL(href),
  $buffer: (text) => Buffer.from(text, "latin1"),
  $object: Object.fromEntries,
};

/** `follow` makes an object from its recipe. */
function decode(data, follow) {
  if (typeof data !== "object" || data === null) return data;
  if (Array.isArray(data)) return data.map((item) => decode(item, follow));
  const entries = Object.entries(data);
  const [tag = "", inner] = entries.length === 1 ? entries[0] : [];
  if (tag === "$made") return follow(inner);
  if (Object.hasOwn(TAGS, tag)) return TAGS[tag](decode(inner, follow));
  if (/^\$\w+\d+\w*Array$/.test(tag)) return globalThis[tag.slice(1)].from(decode(inner, follow));
  return Object.fromEntries(
    entries.flatMap(([key, part]) => (key.startsWith("$") ? [] : [[key, decode(part, follow)]])),
  );
}

function decodeArguments(data, follow) {
  const values = [];
  while (values.length in data) values.push(decode(data[values.length], follow));
  return values;
}

module.exports = { decodeArguments, encodeArguments, fixed, isPlain, kindOf, Unstorable };
