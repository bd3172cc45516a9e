import { error, type Finding, type Place } from "../core/diagnostic.js";
import { nearest } from "../core/did-you-mean.js";
import type { Line } from "../formats/lines.js";
import { isTable, type Table } from "../formats/toml.js";

type Test = (value: unknown) => boolean;

export const isText: Test = (value) => typeof value === "string" && value.trim() !== "";
const listOf = (holds: Test, fewest: number) => (value: unknown) =>
  Array.isArray(value) && value.length >= fewest && value.every(holds);

const TYPES = {
  text: [isText, "text that is not empty"],
  // An empty list or a count of 0 would make a check that cannot fail.
  texts: [listOf(isText, 1), "a list of one or more texts"],
  count: [(value) => Number.isInteger(value) && Number(value) >= 1, "a whole number, 1 or more"],
  positive: [(value) => typeof value === "number" && value > 0, "a number above 0"],
  number: [Number.isFinite, "a number"],
  flag: [(value) => typeof value === "boolean", "true or false"],
  value: [() => true, "a value"],
  values: [listOf(() => true, 1), "a list of one or more values"],
  checks: [listOf(isTable, 1), "a list of one or more checks"],
  sentences: [listOf(isText, 0), "a list of texts"],
  entries: [listOf((item) => isText(item) || isTable(item), 0), "a list of texts and tables"],
  choices: [(value) => listOf(isText, 0)(isTable(value) ? Object.values(value) : value), "a list or a table of texts"],
} satisfies Record<string, [holds: Test, description: string]>;

/** What each key of a table has to hold. A message shows a rule's `example`, or else describes its type. */
export type KeyRules = Record<string, { type: keyof typeof TYPES; required?: boolean; example?: string }>;

/** The line on which a key is set. The TOML parser keeps no positions, so this goes by the key's name. */
export function lineOfKey(source: readonly Line[], key: string): Line | undefined {
  const name = key.replace(/\W/g, "\\$&");
  const pattern = new RegExp(`(^|[\\s{,"'])${name}["']?\\s*=|\\[\\[?${name}\\]`);
  return source.find(({ text }) => pattern.test(text));
}

/** The keys that are missing or of the wrong type. `name` starts a sentence, and `where` says where a key belongs. */
export function keyProblems(
  table: Table,
  rules: KeyRules,
  { name, lines, start, where = "" }: { name: string; lines: readonly Line[]; start?: Place; where?: string },
): Finding[] {
  return Object.entries(rules).flatMap(([key, { type, required, example }]) => {
    const [holds, description] = TYPES[type];
    if (table[key] === undefined ? !required : holds(table[key])) return [];
    const write = `Write it as \`${key} = ${example}\`${where}.`;
    if (table[key] !== undefined)
      return example
        ? error(`\`${key}\` has the wrong shape.`, write, lineOfKey(lines, key))
        : error(
            `\`${key}\` has a value that cannot be used.`,
            `Make it ${description}.`,
            lineOfKey(lines, key) ?? start,
          );
    if (!example) return error(`${name} needs \`${key}\`.`, `Add it, as ${description}.`, start);
    const slip = nearest(key, Object.keys(table));
    const message = `${name} has no \`${key}\`${slip ? `; \`${slip}\` may be a slip for it` : ""}.`;
    return error(message, write, (slip && lineOfKey(lines, slip)) || start);
  });
}
