import { parse, TomlError } from "smol-toml";
import { unreadable } from "../core/fault.js";
import { NESTING_LIMIT } from "./nesting.js";

export type Table = Record<string, unknown>;

export const isTable = (value: unknown): value is Table =>
  typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Date);

/** JSON has no BigInt, so a whole number that large becomes text. */
export const asJson = <Value>(value: Value): Value =>
  JSON.parse(JSON.stringify(value, (_, member) => (typeof member === "bigint" ? `${member}` : member)));

/** Parses TOML that starts after line `offset` of its file. */
export function readToml(text: string, offset = 0): Table {
  try {
    return parse(text, { maxDepth: NESTING_LIMIT, integersAsBigInt: "asNeeded" });
  } catch (thrown) {
    if (!(thrown instanceof TomlError)) throw thrown;
    const reason = thrown.message.split("\n")[0]?.replace(/^Invalid TOML document: /, "");
    const fix = 'Put text in straight double quotes and lists in brackets, as in `key = ["one", "two"]`.';
    throw unreadable(`This is not valid TOML: ${reason}.`, fix, { line: offset + thrown.line, column: thrown.column });
  }
}
