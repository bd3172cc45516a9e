import { error, type Finding } from "../core/diagnostic.js";
import { nearest } from "../core/did-you-mean.js";
import { Unreadable } from "../core/fault.js";
import type { Line } from "../formats/lines.js";
import { isTable, readToml, type Table } from "../formats/toml.js";

/** A moment at which the agent turns to the owner. The sentences to say stay in the prose. */
export interface OwnerMoment {
  id?: string;
  kind?: string;
  wait?: boolean;
  recommendation?: string;
  options?: string[];
  [other: string]: unknown;
}

/** Where a page leads and what proves it. Keys that we do not know are kept and served. */
export interface Spine {
  must_do: string[];
  completion_check: string;
  next_action: string;
  id?: string;
  checks?: (string | Table)[];
  owner_moments?: (string | OwnerMoment)[];
  [other: string]: unknown;
}

const isText = (value: unknown) => typeof value === "string" && value.trim() !== "";
const listOf = (holds: (item: unknown) => boolean) => (value: unknown) => Array.isArray(value) && value.every(holds);
const isTextOrTable = (item: unknown) => isText(item) || isTable(item);

const RULES = [
  { key: "must_do", required: true, holds: listOf(isText), example: '["Write the pitch."]' },
  { key: "completion_check", required: true, holds: isText, example: '"The pitch is written."' },
  { key: "next_action", required: true, holds: isText, example: '"holdshort setup done"' },
  { key: "id", holds: isText, example: '"pitch"' },
  { key: "checks", holds: listOf(isTextOrTable), example: '[{ kind = "file", file = "README.md" }]' },
  { key: "owner_moments", holds: listOf(isTextOrTable), example: '[{ id = "name", kind = "ask", wait = true }]' },
];

export const SPINE_KEYS = [...RULES.map(({ key }) => key), "intent", "files_to_read", "what_not_to_do"];

/** The line on which a key is set. The TOML parser keeps no positions, so this goes by the key's name. */
export function lineOfKey(source: readonly Line[], key: string): Line | undefined {
  const name = key.replace(/\W/g, "\\$&");
  const pattern = new RegExp(`(^|[\\s{,"'])${name}["']?\\s*=|\\[\\[?${name}\\]`);
  return source.find(({ text }) => pattern.test(text));
}

/** JSON has no BigInt, and a spine is served as JSON. */
const asJson = (table: Table): Table =>
  JSON.parse(JSON.stringify(table, (_, value) => (typeof value === "bigint" ? `${value}` : value)));

/** Pasted from a web page, a spine has non-breaking spaces. Inside a string they may be meant. */
const withPlainSpaces = (line: string) =>
  line.replace(/"(?:\\.|[^"\\])*"|'[^']*'|\xa0/g, (found) => (found === "\xa0" ? " " : found));

/** Checks that were written and would not be seen. The page would be unchecked, and the brief could pass without them. */
function lostChecks(table: Table, source: readonly Line[]): Finding[] {
  const declares = (value: unknown) => [value].flat().some((item) => isTable(item) && "kind" in item);
  const slip = Object.keys(table).find((key) => nearest(key, ["checks"]) && declares(table[key]));
  if (slip)
    return [
      error(`The key \`${slip}\` is most likely a slip for \`checks\`.`, "Write `checks`.", lineOfKey(source, slip)),
    ];
  const holder = Object.keys(table).find((key) =>
    [table[key]].flat().some((item) => isTable(item) && declares(item.checks)),
  );
  return holder
    ? [
        error(
          `\`checks\` stands below the table \`${holder}\`, so TOML makes it part of that.`,
          "Move it above every table.",
          lineOfKey(source, "checks"),
        ),
      ]
    : [];
}

/** Reads the lines of a spine, whose fence opens on line `fence`. */
export function readSpine(source: readonly Line[], fence: number): Spine {
  const table = asJson(readToml(source.map(({ text }) => withPlainSpaces(text)).join("\n"), fence));
  const problems = RULES.flatMap(({ key, required, holds, example }): Finding[] => {
    const fix = `Write it as \`${key} = ${example}\`, above any \`[[checks]]\` table.`;
    if (key in table)
      return holds(table[key]) ? [] : [error(`\`${key}\` has the wrong shape.`, fix, lineOfKey(source, key))];
    if (!required) return [];
    const slip = nearest(key, Object.keys(table));
    const message = `The spine has no \`${key}\`${slip ? `; \`${slip}\` may be a slip for it` : ""}.`;
    return [error(message, fix, (slip && lineOfKey(source, slip)) || { line: fence })];
  });
  if (!("checks" in table)) problems.push(...lostChecks(table, source));
  if (problems.length > 0) throw new Unreadable(problems);
  return table as Spine;
}
