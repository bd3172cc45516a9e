import { stripVTControlCharacters } from "node:util";
import { error, type Finding } from "../core/diagnostic.js";
import type { Line } from "../formats/lines.js";
import { type Block, type Fence, fenceText, type Heading } from "../formats/markdown/blocks.js";

/** A page's heading, with its number. */
export interface PageStart {
  heading: Heading;
  step: number;
}

const NUMBERED = /^\W*(step|page)\W*\d|^\W*\d/i;
// A title has a mark after its number, or nothing, and does not end as a sentence does.
const TITLE = /^\W*step\s*(\d+)[\s*_]*(?:[-–—:.](?:.*[^.:\s*_])?[\s*_]*)?$/i;

/** The line of a paragraph that was meant as the heading of a missing page, such as `##Step 2` or `**Step 2**`. */
function titleIn(block: Block, pages: readonly PageStart[]): Line | undefined {
  if (block.kind !== "paragraph") return undefined;
  return block.lines.find(({ text }) => {
    const [, number] = TITLE.exec(stripVTControlCharacters(text)) ?? [];
    return number !== undefined && !pages.some(({ step }) => step === Number(number));
  });
}

/** Where the page that this spine belongs to was meant to start, if no page starts there. */
function failedStart(before: readonly Block[], pages: readonly PageStart[]): { line: number } | undefined {
  const heading = before.findLast((block) => block.kind === "heading");
  const startsPage = pages.some((page) => page.heading === heading);
  if (heading && !startsPage && NUMBERED.test(heading.text)) return heading;
  const since = before.filter(({ line }) => line > (heading?.line ?? 0));
  const spine = since.findLastIndex((block) => block.kind === "fence" && /^toml\b/.test(block.info));
  if (startsPage && spine < 0) return undefined;
  return since.slice(spine + 1).flatMap((block) => titleIn(block, pages) ?? [])[0];
}

const swallowsPage = (fence: Fence, source: readonly Line[]): boolean =>
  /^\s*```(?!`)/.test(source[fence.line - 1]?.text ?? "") &&
  /^## Step \d[\s\S]*^```toml/im.test(fenceText(fence, source));

/** Pages that a slip hides from the parser. Their checks would never run, and the brief could still pass. */
export function lostPages(blocks: readonly Block[], pages: readonly PageStart[], source: readonly Line[]): Finding[] {
  return blocks.flatMap((block, index) => {
    if (block.kind !== "fence") return [];
    if (swallowsPage(block, source)) {
      return error(
        "The code fence that opens here does not close before the next page.",
        "Close it. To show a whole page as an example, fence it with `~~~`.",
        block,
      );
    }
    const isSpine = block.info === "toml" && /^\s*must_do\s*=/m.test(fenceText(block, source));
    const start = isSpine ? failedStart(blocks.slice(0, index), pages) : undefined;
    if (!start) return [];
    return error(
      "A spine follows this heading, but the heading does not start a page.",
      "Write it as `## Step 2 — Title`: two `#` at the start of the line, a space, and a whole number.",
      { line: start.line },
    );
  });
}
