import type { Line } from "../lines.js";

/** A block's first and last line. */
interface LineRange {
  line: number;
  end: number;
}

export type Heading = LineRange & { kind: "heading"; depth: number; text: string; underlined: boolean };
type Paragraph = LineRange & { kind: "paragraph"; lines: Line[] };
export type Fence = LineRange & { kind: "fence"; info: string; closed: boolean };
type Comment = LineRange & { kind: "comment"; closed: boolean };
type Item = LineRange & { kind: "item"; blocks: Block[] };
export type Block = Heading | Paragraph | Fence | Comment | Item;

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

/** The first line after a heading's section. */
export const endOfSection = (heading: Heading, blocks: readonly Block[]): number =>
  blocks.find((block) => block.kind === "heading" && block.line > heading.line && block.depth <= heading.depth)?.line ??
  Number.POSITIVE_INFINITY;
