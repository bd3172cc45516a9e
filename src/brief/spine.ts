import { error, type Finding } from "../core/diagnostic.js";
import { nearest } from "../core/did-you-mean.js";
import { Unreadable } from "../core/fault.js";
import type { Line } from "../formats/lines.js";
import { asJson, isTable, readToml, type Table } from "../formats/toml.js";
import { type KeyRules, keyProblems, lineOfKey } from "./key-rules.js";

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

const RULES: KeyRules = {
  must_do: { type: "sentences", required: true, example: '["Write the pitch."]' },
  completion_check: { type: "text", required: true, example: '"The pitch is written."' },
  next_action: { type: "text", required: true, example: '"holdshort setup done"' },
  id: { type: "text", example: '"pitch"' },
  checks: { type: "entries", example: '[{ kind = "file", file = "README.md" }]' },
  owner_moments: { type: "entries", example: '[{ id = "name", kind = "ask", wait = true }]' },
};

export const SPINE_KEYS = [...Object.keys(RULES), "intent", "files_to_read", "what_not_to_do"];

/** Pasted from a web page, a spine has non-breaking spaces. Inside a string they may be meant. */
const withPlainSpaces = (line: string) =>
  line.replace(/"(?:\\.|[^"\\])*"|'[^']*'|\xa0/g, (found) => (found === "\xa0" ? " " : found));

/** Checks under a mistyped key, or inside another table. They would never run, and the brief could still pass. */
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
  if (!holder) return [];
  const message = `\`checks\` stands below the table \`${holder}\`, so TOML makes it part of that.`;
  return [error(message, "Move it above every table.", lineOfKey(source, "checks"))];
}

/** Reads the lines of a `toml` fence that opens on line `fence`. */
export const readTable = (lines: readonly Line[], fence: number): Table =>
  asJson(readToml(lines.map(({ text }) => withPlainSpaces(text)).join("\n"), fence));

/** Reads the lines of a spine, whose fence opens on line `fence`. */
export function readSpine(lines: readonly Line[], fence: number): Spine {
  const table = readTable(lines, fence);
  const where = ", above any `[[checks]]` table";
  const problems = keyProblems(table, RULES, { name: "The spine", lines, start: { line: fence }, where });
  if (!("checks" in table)) problems.push(...lostChecks(table, lines));
  if (problems.length > 0) throw new Unreadable(problems);
  return table as Spine;
}
