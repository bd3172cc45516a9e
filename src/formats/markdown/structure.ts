import { error, type Finding } from "../../core/diagnostic.js";
import { Unreadable } from "../../core/fault.js";
import type { Line } from "../lines.js";
import { blanksIn } from "../words.js";
import { allBlocks, type Block } from "./blocks.js";
import { plain } from "./inline.js";

/** The front matter's lines and the body's. Undefined when the file opens none, or never closes it. */
export function splitFrontMatter(lines: readonly Line[]): { head: Line[]; close: number; body: Line[] } | undefined {
  const open = lines.findIndex(({ text }) => text.trim() !== "");
  if (lines[open]?.text.trim() !== "---") return undefined;
  const close = lines.findIndex(({ text }, index) => index > open && /^(---|\.\.\.)\s*$/.test(text));
  if (close < 0) return undefined;
  return { head: lines.slice(open + 1, close), close: close + 1, body: lines.slice(close + 1) };
}

/** A fence or comment that never closes is an error, since it hides all that follows it. */
export function unclosedBlocks(blocks: readonly Block[]): Finding[] {
  return allBlocks(blocks).flatMap((block) => {
    if (!("closed" in block) || block.closed) return [];
    const [name, mark] = block.kind === "fence" ? ["code fence", "the same marks that open it"] : ["comment", "`-->`"];
    return [
      error(`The ${name} that opens here never closes, so it hides what follows.`, `Close it with ${mark}.`, block),
    ];
  });
}

/** Git puts its marks anywhere, fences included, so this reads lines and not the tree. */
export function conflictMarks(lines: readonly Line[], examples: readonly Block[] = []): Finding[] {
  const inExample = ({ line }: Line) => examples.some((block) => block.line < line && line < block.end);
  const mark = lines.find((line) => /^(<{7}|>{7})( |$)/.test(line.text) && !inExample(line));
  if (!mark) return [];
  const fix = "Keep the side you want, and delete the other with the lines `<<<<<<<`, `=======` and `>>>>>>>`.";
  return [error("The file holds merge conflict marks.", fix, mark)];
}

/** Refuses a text with conflict marks outside its examples, or with a block that never closes. */
export function requireWhole(lines: readonly Line[], blocks: readonly Block[], examples: readonly Block[]): void {
  const broken = [...conflictMarks(lines, examples), ...unclosedBlocks(blocks)];
  if (broken.length > 0) throw new Unreadable(broken);
}

/** Each `<<blank>>` in headings and running text. */
export function blanksOf(blocks: readonly Block[]): { blank: string; line: number }[] {
  return allBlocks(blocks)
    .flatMap((block): Omit<Line, "column">[] =>
      block.kind === "paragraph" ? block.lines : block.kind === "heading" ? [block] : [],
    )
    .filter(({ text }) => /<|&lt;/.test(text))
    .flatMap(({ text, line }) => blanksIn(plain(text)).map((blank) => ({ blank, line })));
}
