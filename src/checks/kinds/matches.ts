import { error } from "../../text/diagnostic.js";
import { messageOf } from "../../text/fault.js";
import { quote } from "../../text/printable.js";
import type { FileKind } from "./kind.js";

const compile = (pattern: string) =>
  pattern.startsWith("(?i)") ? new RegExp(pattern.slice(4), "im") : new RegExp(pattern, "m");

export const matches: FileKind<{ pattern: string; absent?: boolean }> = {
  kind: "matches",
  keys: { pattern: { type: "text", required: true }, absent: { type: "flag" } },
  validate({ pattern }) {
    try {
      return void compile(pattern);
    } catch (thrown) {
      return `${messageOf(thrown)}.`;
    }
  },
  judgeFile(file, { pattern, absent }) {
    const text = file.text.replace(/\r\n?/g, "\n");
    const match = compile(pattern).exec(text);
    if (!absent) return match ? [] : [error(`Nothing in it matches ${quote(pattern)}.`, "Add what the page asks for.")];
    const line = text.slice(0, match?.index).split("\n").length;
    return match
      ? [error(`It holds ${quote(match[0])}, which matches the forbidden ${quote(pattern)}.`, "Take it out.", { line })]
      : [];
  },
};
