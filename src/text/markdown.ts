import MarkdownIt, { type StateBlock, type Token } from "markdown-it";
import { unreadable } from "./fault.js";
import type { Line } from "./lines.js";

export const NESTING_LIMIT = 32;

/** A block's first and last line. */
interface Span {
  line: number;
  end: number;
}
export type Heading = Span & { kind: "heading"; depth: number; text: string; underlined: boolean };
export type Paragraph = Span & { kind: "paragraph"; lines: Line[] };
export type Fence = Span & { kind: "fence"; info: string; closed: boolean };
export type Comment = Span & { kind: "comment"; text: string; closed: boolean };
export type Item = Span & { kind: "item"; blocks: Block[] };
export type Block = Heading | Paragraph | Fence | Comment | Item;

export interface MarkdownOptions {
  /** Read deeply indented lines as text. In a form, indentation is a slip far more often than an example. */
  indentedIsText?: boolean;
}

/** Unlike CommonMark's HTML block, a comment here runs to its `-->` even past the end of a list item. */
function commentRule(state: StateBlock, start: number, end: number, silent: boolean): boolean {
  const from = (state.bMarks[start] ?? 0) + (state.tShift[start] ?? 0);
  if (!state.src.startsWith("<!--", from)) return false;
  if (silent) return true;
  const close = state.src.indexOf("-->", from + 2);
  let last = start;
  while (last < end - 1 && (close < 0 || (state.eMarks[last] ?? 0) < close)) last++;
  const token = state.push("comment", "", 0);
  token.map = [start, last + 1];
  token.content = state.src.slice(from, state.eMarks[last]);
  state.line = last + 1;
  return true;
}

let shared: InstanceType<typeof MarkdownIt> | undefined;

/** Only the block grammar runs: values are taken from the source, and inline parsing is where parsers blow up. */
function tokenize(lines: readonly Line[]): Token[] {
  if (!shared) {
    shared = new MarkdownIt("commonmark", { html: false, maxNesting: 2 * NESTING_LIMIT + 4 }).disable("reference");
    shared.block.ruler.before("heading", "comment", commentRule, { alt: ["paragraph", "blockquote"] });
  }
  const tokens: Token[] = [];
  shared.block.parse(`${lines.map(({ text }) => text).join("\n")}\n`, shared, {}, tokens);
  return tokens;
}

/** Pairs each line of a token's content with its place in the file. */
function locate(content: string, source: readonly Line[]): Line[] {
  const texts = content.split("\n");
  return source.slice(0, texts.length).map((origin, index) => {
    const text = texts[index] ?? "";
    const indent = text.length - text.trimStart().length;
    const at = Math.max(0, origin.text.lastIndexOf(text.trim()));
    return { text, line: origin.line, column: origin.column + at - indent };
  });
}

function dedent(lines: readonly Line[]): Line[] {
  const width = /^[ \t]*/.exec(lines[0]?.text ?? "")?.[0].length ?? 0;
  const indent = new RegExp(`^[ \\t]{0,${width}}`);
  return lines.map(({ text, line, column }) => {
    const rest = text.replace(indent, "");
    return { text: rest, line, column: column + text.length - rest.length };
  });
}

function withoutComments(text: string): string {
  if (!text.includes("<!--")) return text;
  return text.replace(/(`+)[^`]+\1|<!--[\s\S]*?-->/g, (found, code) => (code ? found : found.replace(/./g, " ")));
}

const BLOCK_START = /^\s+(?:[-*+]\s|\d{1,9}[.)]\s|```|~~~|<!--)/;

function readParagraph(content: string, source: Line[], depth: number, options: MarkdownOptions): Block[] {
  const all = locate(withoutComments(content), source);
  const cut = options.indentedIsText ? all.findIndex(({ text }, index) => index > 0 && BLOCK_START.test(text)) : -1;
  const lines = (cut < 0 ? all : all.slice(0, cut)).flatMap((line) => dedent([line])).filter(({ text }) => text.trim());
  const [first, last] = [lines[0], lines.at(-1)];
  const blocks: Block[] = first && last ? [{ kind: "paragraph", lines, line: first.line, end: last.line }] : [];
  return cut < 0 ? blocks : [...blocks, ...readBlocks(dedent(all.slice(cut)), depth + 1, options)];
}

function readLeaf(token: Token, content: string, source: Line[], depth: number, options: MarkdownOptions): Block[] {
  const span = { line: source[0]?.line ?? 0, end: source.at(-1)?.line ?? 0 };
  switch (token.type) {
    case "heading_open": {
      const [text, underlined] = [withoutComments(content).trim(), !token.markup.startsWith("#")];
      if (depth > 0) return readParagraph(content, source, depth, options);
      return [{ kind: "heading", depth: Number(token.tag.slice(1)), text, underlined, ...span }];
    }
    case "paragraph_open":
      return readParagraph(content, source, depth, options);
    case "fence": {
      const closed = source.length === token.content.split("\n").length + 1;
      return [{ kind: "fence", info: token.info.trim().toLowerCase(), closed, ...span }];
    }
    case "code_block":
      if (!options.indentedIsText) return [];
      return readBlocks(dedent(locate(token.content, source)), depth, options);
    case "comment": {
      const close = token.content.indexOf("-->", 2);
      const text = token.content.slice(4, close < 0 ? undefined : close);
      const after = close < 0 ? "" : token.content.slice(close + 3).trim();
      const rest = after ? readBlocks(locate(after, source.slice(-1)), depth + 1, options) : [];
      return [{ kind: "comment", text, closed: close >= 0, ...span }, ...rest];
    }
    default:
      return [];
  }
}

function tooDeep(line: number | undefined) {
  const message = `Lists or quotes nest deeper than the limit of ${NESTING_LIMIT}.`;
  return unreadable(message, "Flatten them, or put the text in a code fence.", { line });
}

function readBlocks(lines: readonly Line[], outerDepth: number, options: MarkdownOptions): Block[] {
  if (outerDepth > NESTING_LIMIT) throw tooDeep(lines[0]?.line);
  const top: Block[] = [];
  const open = [top];
  const tokens = tokenize(lines);
  tokens.forEach((token, index) => {
    const into = open.at(-1) ?? top;
    const depth = outerDepth + open.length - 1;
    const source = token.map ? lines.slice(...token.map) : [];
    if (token.type === "list_item_close" || token.type === "blockquote_close") open.pop();
    else if (token.type === "list_item_open" || token.type === "blockquote_open") {
      if (depth >= NESTING_LIMIT) throw tooDeep(source[0]?.line);
      // A quote adds nothing to what its text says, so its blocks join those around it.
      const blocks = token.type === "list_item_open" ? [] : into;
      const span = { line: source[0]?.line ?? 0, end: source.findLast(({ text }) => text.trim())?.line ?? 0 };
      if (blocks !== into) into.push({ kind: "item", blocks, ...span });
      open.push(blocks);
    } else into.push(...readLeaf(token, tokens[index + 1]?.content ?? "", source, depth, options));
  });
  return top;
}

/** The block tree of Markdown lines. Comments are taken out of paragraphs, and HTML is just text. */
export const parseMarkdown = (lines: readonly Line[], options: MarkdownOptions = {}): Block[] =>
  readBlocks(
    lines.map((line) => ({ ...line, text: line.text.replace(/[\xa0\u2002-\u200a\u202f\u3000]/g, " ") })),
    0,
    options,
  );

/** Every block, nested ones too, in the order of the file. */
export const allBlocks = (blocks: readonly Block[]): Block[] =>
  blocks.flatMap((block) => (block.kind === "item" ? [block, ...allBlocks(block.blocks)] : [block]));

/** The lines of running text: no headings, fences or comments. */
export const proseLines = (blocks: readonly Block[]): Line[] =>
  allBlocks(blocks).flatMap((block) => (block.kind === "paragraph" ? block.lines : []));

/** What stands between a fence's marks, from the source as it was typed. */
export const fenceText = (fence: Fence, source: readonly Line[]): string =>
  source
    .slice(fence.line, fence.closed ? fence.end - 1 : fence.end)
    .map(({ text }) => text)
    .join("\n");
