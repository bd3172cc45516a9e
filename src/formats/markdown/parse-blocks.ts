import type { Code, Heading, Nodes, Paragraph, RootContent } from "mdast";
import { unreadable } from "../../core/fault.js";
import type { Line } from "../lines.js";
import { NESTING_LIMIT } from "../nesting.js";
import type { Block } from "./blocks.js";
import { parseInPieces } from "./outline.js";

export interface MarkdownOptions {
  /** Read deeply indented lines as text. In a form, indentation is a slip far more often than an example. */
  indentedIsText?: boolean;
}

/** Where some lines stand: inside how many lists and quotes, and how often they have been read again. */
interface Context extends MarkdownOptions {
  depth: number;
  rereads: number;
}

const STARTS_A_BLOCK = /^\s+(?:[-*+]\s|```|~~~|<!--)/;
const STARTS_WITH_A_NUMBER = /^\s+\d{1,9}[.)]\s/;

const indentOf = (text = "") => text.length - text.trimStart().length;

const from = ({ text, line, column }: Line, start: number): Line => ({
  text: text.slice(start),
  line,
  column: column + start,
});

/** The columns that some text takes, with a tab stop at every fourth. */
const widthOf = (text: string) => [...text].reduce((width, mark) => width + (mark === "\t" ? 4 - (width % 4) : 1), 0);

function dedent(lines: readonly Line[]): Line[] {
  const width = indentOf(lines[0]?.text);
  return lines.map((line) => from(line, Math.min(width, indentOf(line.text))));
}

const withoutComments = (text: string): string =>
  text.replace(/(?<!`)(`+)[^`]+\1|<!--[\s\S]*?(?:(-->)|$)/g, (found, _code, close) =>
    close ? found.replace(/./g, " ") : found,
  );

function requireShallow({ depth, rereads }: Context, line: number | undefined): void {
  if (depth <= NESTING_LIMIT && rereads <= NESTING_LIMIT) return;
  const message = `Lists or quotes nest deeper than the limit of ${NESTING_LIMIT}.`;
  throw unreadable(message, "Flatten them, or put the text in a code fence.", { line });
}

/** Turns remark's tree of some lines into blocks, whose text is that of the source. */
class BlockReader {
  constructor(
    readonly lines: readonly Line[],
    readonly outline: readonly string[],
  ) {}

  read(node: RootContent, context: Context): Block[] {
    const source = this.#sourceOf(node);
    const range = { line: source[0]?.line ?? 0, end: source.findLast(({ text }) => text.trim())?.line ?? 0 };
    switch (node.type) {
      case "list":
        return node.children.flatMap((item) => this.read(item, context));
      case "listItem":
      case "blockquote": {
        const inside = { ...context, depth: context.depth + 1 };
        requireShallow(inside, range.line);
        const blocks = node.children.flatMap((child) => this.read(child, inside));
        // A quote adds nothing to what its text says, so its blocks join those around it.
        return node.type === "listItem" ? [{ kind: "item", blocks, ...range }] : blocks;
      }
      case "heading": {
        const lines = this.#textOf(node);
        if (context.depth > 0) return readParagraph(lines, context);
        const text = withoutComments(lines.map((line) => line.text.trim()).join("\n")).trim();
        return [{ kind: "heading", depth: node.depth, text, underlined: source.length > 1, ...range }];
      }
      case "paragraph": {
        const lines = this.#textOf(node);
        // After indented text, remark takes a list that does not start at 1 for a paragraph.
        return STARTS_WITH_A_NUMBER.test(` ${lines[0]?.text}`) ? reread(lines, context) : readParagraph(lines, context);
      }
      case "code":
        return this.#readCode(node, source, range, context);
      case "html": {
        const closed = node.value.includes("-->", 2);
        const start = source.length > 1 ? 0 : this.#startOf(node);
        const after = source.slice(-1).map((last) => from(last, last.text.indexOf("-->", start) + 3));
        const rest = closed && after[0]?.text.trim() ? reread(after, { ...context, depth: context.depth + 1 }) : [];
        return [{ kind: "comment", closed, ...range }, ...rest];
      }
      default:
        return [];
    }
  }

  #readCode(node: Code, source: readonly Line[], range: { line: number; end: number }, context: Context): Block[] {
    const at = (node.position?.start.line ?? 1) - 1;
    const [marks] = /^(?:`{3,}|~{3,})/.exec(this.outline[at]?.slice(this.#startOf(node)) ?? "") ?? [];
    if (!marks) return context.indentedIsText ? reread(this.#locate(node, node.value), context) : [];
    const inner = node.value === "" ? 0 : node.value.split("\n").length;
    const closed = source.length >= inner + 2 && Boolean(source.at(-1)?.text.includes(marks));
    const info = [node.lang, node.meta].filter(Boolean).join(" ").toLowerCase();
    return [{ kind: "fence", info, closed, ...range }];
  }

  #sourceOf({ position }: Nodes): Line[] {
    if (!position) return [];
    // What ends with its container ends at the start of the next line.
    const { start, end } = position;
    return this.lines.slice(start.line - 1, end.column === 1 && end.line > start.line ? end.line - 1 : end.line);
  }

  #startOf(node: Nodes): number {
    return (node.position?.start.column ?? 1) - 1;
  }

  #textOf(node: Heading | Paragraph): Line[] {
    const [text] = node.children;
    const [first] = text ? this.#sourceOf(text) : [];
    if (text?.type !== "text" || !first) return [];
    if (node.type === "paragraph" || this.#sourceOf(node).length > 1) return this.#locate(text, text.value);
    return [{ ...from(first, this.#startOf(text)), text: text.value }];
  }

  /** The source of each line of a node's value, with its indentation. Each is the end of its line of the outline. */
  #locate(node: Nodes, value: string): Line[] {
    const top = (node.position?.start.line ?? 1) - 1;
    return value.split("\n").flatMap((shown, index) => {
      const [line, outline = ""] = [this.lines[top + index], this.outline[top + index]];
      const before = outline.slice(0, outline.length - shown.trimStart().length);
      if (!line) return [];
      const { text, column } = from(line, before.length);
      // Tabs and spaces may be mixed, so indentation is measured, and given as spaces.
      const indent = widthOf(before) - widthOf(before.trimEnd());
      return { text: " ".repeat(indent) + text, line: line.line, column: column - indent };
    });
  }
}

function readBlocks(lines: readonly Line[], context: Context): Block[] {
  requireShallow(context, lines[0]?.line);
  const blocks: Block[][] = [];
  for (const { nodes, first, outline } of parseInPieces(lines)) {
    const reader = new BlockReader(lines.slice(first, first + outline.length), outline);
    blocks.push(nodes.flatMap((node) => reader.read(node, context)));
  }
  return blocks.flat();
}

const reread = (lines: readonly Line[], context: Context): Block[] =>
  readBlocks(dedent(lines), { ...context, rereads: context.rereads + 1 });

function readParagraph(source: readonly Line[], context: Context): Block[] {
  const texts = withoutComments(source.map(({ text }) => text).join("\n")).split("\n");
  const all = source.map((line, index) => ({ ...line, text: (texts[index] ?? "").trimEnd() }));
  // A wrapped sentence may put a number first, but not deeper than its first line starts.
  const margin = (source[0]?.column ?? 1) - 1 + indentOf(source[0]?.text);
  const startsBlock = ({ text }: Line) =>
    STARTS_A_BLOCK.test(text) || (STARTS_WITH_A_NUMBER.test(text) && indentOf(text) > margin);
  const cut = context.indentedIsText ? all.findIndex((line, index) => index > 0 && startsBlock(line)) : -1;
  const lines = (cut < 0 ? all : all.slice(0, cut)).flatMap((line) => dedent([line])).filter(({ text }) => text);
  const [first, last] = [lines[0], lines.at(-1)];
  const blocks: Block[] = first && last ? [{ kind: "paragraph", lines, line: first.line, end: last.line }] : [];
  return cut < 0 ? blocks : [...blocks, ...reread(all.slice(cut), { ...context, depth: context.depth + 1 })];
}

/** The block tree of Markdown lines. Comments are taken out of paragraphs, and HTML is just text. */
export function parseMarkdown(lines: readonly Line[], options: MarkdownOptions = {}): Block[] {
  const spaced = lines.map((line) => ({ ...line, text: line.text.replace(/[\xa0\u2002-\u200a\u202f\u3000]/g, " ") }));
  return readBlocks(spaced, { ...options, depth: 0, rereads: 0 });
}
