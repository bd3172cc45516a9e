import { error } from "../../core/diagnostic.js";
import { messageOf } from "../../core/fault.js";
import { quote } from "../../core/wording.js";
import { withCpuLimit } from "./cpu-limit.js";
import type { FileKind } from "./kind.js";

const compile = (pattern: string) =>
  new RegExp(
    pattern.replace(/^\(\?i\)/, ""),
    `m${pattern.startsWith("(?i)") ? "i" : ""}${/\\[pPu]\{/.test(pattern) ? "u" : ""}`,
  );

export const matches: FileKind<{ pattern: string; absent?: boolean }> = {
  kind: "matches",
  keys: { pattern: { type: "text", required: true, syntax: "pattern" }, absent: { type: "flag" } },
  holdsUntouched: ({ absent }) => absent === true,
  validate({ pattern }) {
    // JavaScript would read these as other characters, and give no error.
    const [foreign] = /\\[AZzhRQK]|\[:[a-z]+:\]/.exec(pattern.replaceAll("\\\\", "")) ?? [];
    if (foreign) return `${quote(foreign)} belongs to another dialect: patterns here are JavaScript's.`;
    try {
      return void compile(pattern);
    } catch (thrown) {
      return `${messageOf(thrown)}.`;
    }
  },
  judgeFile(file, { pattern, absent }) {
    const text = file.text.replace(/\r\n?/g, "\n");
    const match = withCpuLimit(() => compile(pattern).exec(text), "Shorten the file, or simplify the check's pattern.");
    if (!absent) return match ? [] : [error(`Nothing in it matches ${quote(pattern)}.`, "Add what the page asks for.")];
    const line = text.slice(0, match?.index).split("\n").length;
    return match
      ? [error(`It holds ${quote(match[0])}, which matches the forbidden ${quote(pattern)}.`, "Take it out.", { line })]
      : [];
  },
};
