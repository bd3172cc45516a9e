import type { Html, Nodes, RootContent } from "mdast";
import { unreadable } from "../../core/fault.js";
import type { Line } from "../lines.js";
import { NESTING_LIMIT } from "../nesting.js";
import { parseBlockTree } from "./remark.js";

/** Indentation, quote marks and bullets: up to one level past the limit, so that deeper nesting is noticed. */
const PREFIX = new RegExp(
  String.raw`^(?:[ \t]{0,200}(?:>|(?:[-+*]|\d{1,9}[.)])(?=[ \t]))){0,${NESTING_LIMIT + 1}}[ \t]*`,
);
const LONGEST_PREFIX = 12 * NESTING_LIMIT;
const [PIECE_LINES, LONGEST_ITEM] = [128, 4096];
const MOST_MOVED_COMMENTS = 200;
const STARTS_A_BLOCK = /^(?:#|```|~~~|<!--|(?:[-*_][ \t]*){1,200}$|(?:-+|=+|\+)$|$|\d{1,9}[.)]$)/;

/**
 * A line with its running text cut down to one letter. Values are read from the source, so the parser needs only what
 * decides the structure. That bounds its work, and leaves comments as the only HTML.
 */
function outlineOf(line: string): string {
  const text = line.trimEnd();
  const prefix = PREFIX.exec(text)?.[0] ?? "";
  const rest = text.slice(prefix.length);
  const kept = STARTS_A_BLOCK.test(rest) ? rest : `x${rest.includes("-->") ? "-->" : ""}`;
  return prefix.slice(0, LONGEST_PREFIX) + kept;
}

function firstOpenComment(node: Nodes, depth = 0): Html | undefined {
  if (node.type === "html") return node.value.includes("-->", 2) ? undefined : node;
  if (!("children" in node) || depth > 2 * NESTING_LIMIT + 2) return undefined;
  for (const child of node.children) {
    const found = firstOpenComment(child, depth + 1);
    if (found) return found;
  }
  return undefined;
}

/** CommonMark ends a comment with its list item. Indenting its lines lets it run to its `-->`, as people expect. */
function moveCommentIn(outline: string[], first: number, comment: Html): boolean {
  const { line = 0, column = 0 } = comment.position?.start ?? {};
  const next = first + line;
  const close = outline.findIndex((text, index) => index >= next && text.includes("-->"));
  if (close < 0) return false;
  const indent = outline[next - 1]?.slice(0, column - 1).replace(/[^>\t]/g, " ");
  outline.fill(`${indent}x`, next, close).fill(`${indent}-->`, close, close + 1);
  return true;
}

/** Whole blocks of a text. Their positions refer to `outline`, which starts at the index `first` of the text's lines. */
export interface Piece {
  nodes: RootContent[];
  first: number;
  outline: string[];
}

/** Parses a few lines at a time, since remark's time grows with the square of the number of blocks. */
export function* parseInPieces(lines: readonly Line[]): Generator<Piece> {
  const all = lines.map(({ text }) => outlineOf(text));
  for (let [first, size, moved] = [0, PIECE_LINES, 0]; first < all.length; ) {
    const outline = all.slice(first, first + size);
    const tree = parseBlockTree(outline.join("\n"));
    const nodes = tree.children.flatMap((node): RootContent[] => (node.type === "list" ? node.children : [node]));
    // The last block may go on past the piece, so the next piece starts with it.
    const last = first + size < all.length ? nodes.pop() : undefined;
    const open = moved < MOST_MOVED_COMMENTS && nodes.map((node) => firstOpenComment(node)).find(Boolean);
    if (open && moveCommentIn(all, first, open)) {
      moved++;
      continue;
    }
    const taken = last ? (last.position?.start.line ?? 1) - 1 : size;
    if (taken === 0 && size >= LONGEST_ITEM && (last?.type === "listItem" || last?.type === "blockquote")) {
      const message = `This list item or quote is longer than the limit of ${LONGEST_ITEM} lines.`;
      throw unreadable(message, "Split it, or put the text in a code fence.", lines[first]);
    }
    yield { nodes, first, outline };
    [first, size] = [first + taken, taken === 0 ? 2 * size : PIECE_LINES];
  }
}
