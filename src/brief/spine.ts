import { error, type Finding } from "../core/diagnostic.js";
import { nearest } from "../core/did-you-mean.js";
import { Unreadable } from "../core/fault.js";
import type { Line } from "../formats/lines.js";
import { isTable, readToml, type Table } from "../formats/toml.js";

/** A moment at which the agent turns to the owner. */
export interface OwnerMoment {
  id?: string;
  kind?: string;
  wait?: boolean;
  question?: string;
  /** Asked once the question has its answer. */
  follow_up?: string;
  why?: string;
  recommendation?: string;
  options?: string[];
  /** What follows from each option. */
  consequences?: Record<string, string>;
  undo?: string;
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

export const isText = (value: unknown) => typeof value === "string" && value.trim() !== "";
const listOf = (holds: (item: unknown) => boolean) => (value: unknown) => Array.isArray(value) && value.every(holds);
export const isTextOrTable = (item: unknown) => isText(item) || isTable(item);

/** What one key of a table has to hold. */
export interface KeyRule {
  key: string;
  required?: boolean;
  holds(value: unknown): boolean;
  example: string;
}

const RULES: KeyRule[] = [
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

/** Reads the lines of a `toml` fence that opens on line `fence`. */
export const readTable = (lines: readonly Line[], fence: number): Table =>
  asJson(readToml(lines.map(({ text }) => withPlainSpaces(text)).join("\n"), fence));

interface TableSource {
  /** What the table is, at the start of a sentence. */
  name: string;
  lines: readonly Line[];
  fence: number;
  /** Where a key has to stand. */
  where?: string;
}

export function keyProblems(table: Table, rules: readonly KeyRule[], { name, lines, fence, where = "" }: TableSource) {
  return rules.flatMap(({ key, required, holds, example }): Finding[] => {
    const fix = `Write it as \`${key} = ${example}\`${where}.`;
    if (key in table)
      return holds(table[key]) ? [] : [error(`\`${key}\` has the wrong shape.`, fix, lineOfKey(lines, key))];
    if (!required) return [];
    const slip = nearest(key, Object.keys(table));
    const message = `${name} has no \`${key}\`${slip ? `; \`${slip}\` may be a slip for it` : ""}.`;
    return [error(message, fix, (slip && lineOfKey(lines, slip)) || { line: fence })];
  });
}

/** Reads the lines of a spine, whose fence opens on line `fence`. */
export function readSpine(lines: readonly Line[], fence: number): Spine {
  const table = readTable(lines, fence);
  const where = ", above any `[[checks]]` table";
  const problems = keyProblems(table, RULES, { name: "The spine", lines, fence, where });
  if (!("checks" in table)) problems.push(...lostChecks(table, lines));
  if (problems.length > 0) throw new Unreadable(problems);
  return table as Spine;
}
