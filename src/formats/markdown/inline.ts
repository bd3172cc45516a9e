import type { Nodes } from "mdast";
import { parseInlineTree, parseWithoutEmphasis } from "./remark.js";

/** An underscore inside a word is never a mark, so most text needs no parse. */
const EMPHASIS_MARKS = /\*+|(?<![a-z\d_])_+|(?<!_)_+(?![a-z\d_])/gi;
const OTHER_MARKS = /[`\\]|&#?\w+;/;
/** Pairing marks takes quadratic time. In a paragraph with more than these, they stay as they were typed. */
const MOST_MARKS = 200;

const GLUED_BEFORE = /[a-z\d][-./\]*_]*$/i;
const GLUED_AFTER = /^[-./[*_]*[a-z\d]/i;

function shown(node: Nodes, source: string): string {
  if (node.type === "break") return "\n";
  if (node.type === "text") return node.value.replaceAll("`", "");
  // Text that was copied from a web page has its entities inside code marks too.
  if (node.type === "inlineCode") return node.value.replace(/&(?:lt|gt|amp|nbsp|le|ge);/g, plain);
  const inner = "children" in node ? node.children.map((child) => shown(child, source)).join("") : "";
  if (node.type !== "emphasis" && node.type !== "strong") return inner;
  // Marks inside a name or a number are text, as in `2*3*4` and `_a_.__b__`, so they are copied from the source.
  const [start, end] = [node.position?.start.offset ?? 0, node.position?.end.offset ?? 0];
  const isGlued =
    GLUED_BEFORE.test(source.slice(Math.max(0, start - 8), start)) || GLUED_AFTER.test(source.slice(end, end + 8));
  const marks = isGlued ? source.slice(start, start + (node.type === "strong" ? 2 : 1)) : "";
  return marks + inner + marks;
}

/** Mends what editors do: invisible and full-width characters, and bold marks on the wrong side of a space or colon. */
const tidy = (line: string): string =>
  line
    .replace(/[\u200b\u2060\ufeff\xad]/g, "")
    .replace(/[\uff01-\uff5e]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0))
    .replace(/(?<=^|\s)\*\*([a-z][^*`]{0,200}?)( +|:+)\*\*(?<=:\*\*|(?=\s|$))/gi, "**$1**$2")
    .replace(/\s+/g, " ")
    .trim();

/** Gives the lines of one paragraph as their reader sees them. */
export type ReadInline = (lines: readonly string[]) => string[];

/** Takes out code marks, escapes, and emphasis round whole words. Any other `*` or `_` is text. */
export const plainLines: ReadInline = (lines) => {
  const tidied = lines.map(tidy);
  // A line that is left empty would end the paragraph, and one that ends in a backslash is a line break.
  const source = tidied.map((line) => line.replace(/(?<!\\)\\$/, "") || "\u2060").join("\n");
  const marks = source.match(EMPHASIS_MARKS)?.join("").length ?? 0;
  const parse = marks > MOST_MARKS ? parseWithoutEmphasis : parseInlineTree;
  const text = marks > 1 || OTHER_MARKS.test(source) ? shown(parse(source), source) : source;
  return text.split("\n").map((line) => line.replaceAll("\u2060", "").replace(/\s+/g, " ").trim());
};

/** The same, for one line. */
export const plain = (markdown: string): string => plainLines([markdown]).join(" ");

/** A heading or a label, reduced to what tells it from another: no case, numbering, marks or closing colon. */
export const labelOf = (text: string): string =>
  plain(text)
    .toLowerCase()
    .replace(/^(?:[\u2190-\u2bff\ud800-\udfff\s]|\ufe0f|\d+[.)]\s)+/, "")
    .replace(/[\s:.]+$/, "");
