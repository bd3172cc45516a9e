import type { Line } from "../formats/lines.js";
import type { Block } from "../formats/markdown/blocks.js";
import { labelOf } from "../formats/markdown/inline.js";
import { type Sections, sectionAt } from "./sections.js";

const OF_RULES =
  /\b(constraints?|rules?|requirements?|restrictions?|invariants?|off.limits|non.goals?|must|do not|don.t)\b/;

/** The text of each section whose heading says that it holds rules, without its comments. */
export function constraintsIn(own: readonly Block[], sections: Sections, source: readonly Line[]): string {
  const all = [...own, ...Object.values(sections).flatMap(({ blocks }) => blocks)];
  const headings = all.filter((block) => block.kind === "heading");
  const isShown = ({ line }: Line) =>
    !all.some((block) => block.kind === "comment" && block.line <= line && line <= block.end);
  const spans = headings
    // The title is no section, whatever its words.
    .filter(({ text, depth, line }) => OF_RULES.test(labelOf(text)) && !(depth === 1 && line === own[0]?.line))
    .map((heading) => sectionAt(heading, all, sections, source.length));
  return source
    .filter((line) => isShown(line) && spans.some(({ heading, end }) => heading.line <= line.line && line.line <= end))
    .map(({ text }) => text)
    .join("\n")
    .trim();
}
