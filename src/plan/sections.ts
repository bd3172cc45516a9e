import { error, type Finding } from "../core/diagnostic.js";
import type { Block, Heading } from "../formats/markdown/blocks.js";
import { labelOf } from "../formats/markdown/inline.js";

export const SECTION_NAMES = [
  "Question",
  "Goal",
  "Null",
  "Verifiables",
  "Objective",
  "Baseline",
  "Review",
  "Guidance",
] as const;

export type SectionName = (typeof SECTION_NAMES)[number];

export interface Section {
  heading: Heading;
  blocks: Block[];
  /** The last line before the next section. */
  end: number;
}

export type Sections = Partial<Record<SectionName, Section>>;

const nameOf = (heading: Heading): SectionName | undefined => {
  const label = labelOf(heading.text);
  return SECTION_NAMES.find((name) => name.toLowerCase() === label);
};

/** Markdown reads a sentence or a field with `---` right under it as a heading. This keeps it a paragraph. */
function withoutAccidentalHeading(block: Block): Block {
  if (block.kind !== "heading" || !block.underlined || nameOf(block) || !/::|[.?!。]$/.test(block.text)) return block;
  const lines = block.text.split("\n").map((text, index) => ({ text, line: block.line + index, column: 1 }));
  return { kind: "paragraph", lines, line: block.line, end: block.end };
}

/** Sorts the body into the known sections, at any heading level, and the blocks that are the user's own. */
export function splitSections(body: readonly Block[], lastLine: number) {
  const sections: Sections = {};
  const own: Block[] = [];
  const repeats: Finding[] = [];
  let current: Section | undefined;
  for (const block of body.map(withoutAccidentalHeading)) {
    const name = block.kind === "heading" ? nameOf(block) : undefined;
    if (block.kind === "heading" && current && (name || block.depth <= current.heading.depth)) {
      current.end = block.line - 1;
      current = undefined;
    }
    if (block.kind !== "heading" || !name) {
      (current?.blocks ?? own).push(block);
      continue;
    }
    current = { heading: block, blocks: [], end: lastLine };
    const first = sections[name];
    if (first) {
      const message = `The section ${name} appears twice, on lines ${first.heading.line} and ${block.line}.`;
      repeats.push(error(message, "Merge the two, or give one another name.", block));
    } else sections[name] = current;
  }
  return { sections, own, repeats };
}

/**
 * A section that came after the first release, such as Probes. Its blocks stay among the user's own, since an older
 * plan may have notes under that heading, and its stamp covers them as such.
 */
export function laterSection(
  label: string,
  own: readonly Block[],
  sections: Sections,
  lastLine: number,
): Section | undefined {
  const heading = own.filter((block) => block.kind === "heading").find(({ text }) => labelOf(text) === label);
  return heading && sectionAt(heading, own, sections, lastLine);
}

/** What stands under one of the user's own headings. */
export function sectionAt(heading: Heading, own: readonly Block[], sections: Sections, lastLine: number): Section {
  const known = Object.values(sections).map((section) => section.heading);
  const peers = own.filter((block) => block.kind === "heading" && block.depth <= heading.depth);
  const starts = [...known, ...peers].map(({ line }) => line);
  const end = Math.min(lastLine + 1, ...starts.filter((line) => line > heading.line)) - 1;
  return { heading, end, blocks: own.filter(({ line }) => heading.line < line && line <= end) };
}
