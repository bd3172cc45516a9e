import { error, type Finding } from "../../core/diagnostic.js";
import { nearest } from "../../core/did-you-mean.js";
import { count, quote, some } from "../../core/wording.js";
import type { Block, Heading } from "../../formats/markdown/blocks.js";
import { labelOf } from "../../formats/markdown/inline.js";
import { blanksOf } from "../../formats/markdown/structure.js";
import type { FileKind, ProjectFile } from "./kind.js";
import { blocksOf, countRealWords, MIN_WORDS, WHAT_COUNTS } from "./real-content.js";

interface Section {
  heading: Heading;
  words: number;
  /** Why its body is not real, as the rest of a sentence. */
  lack?: string;
}

/** A body ends at the next heading of any level, so a subsection's words are not its parent's. */
function sectionsOf(blocks: readonly Block[], minWords: number, skeleton: readonly ProjectFile[]): Section[] {
  const starts = blocks.flatMap((block, at) => (block.kind === "heading" ? { heading: block, at } : []));
  return starts.map(({ heading, at }, index) => {
    const whole = blocks.slice(at, starts[index + 1]?.at);
    const [open] = blanksOf(whole);
    const words = countRealWords(whole, skeleton);
    const short = words < minWords ? `has ${count(words, "word")} of real content, and needs ${minWords}` : undefined;
    return { heading, words, lack: open ? `still has the blank \`${open.blank}\`` : short };
  });
}

function named(name: string, sections: readonly Section[]): Finding[] {
  const found = sections.filter(({ heading }) => labelOf(heading.text) === labelOf(name));
  const [first] = found;
  if (found.some(({ lack }) => !lack)) return [];
  if (first) {
    const fix = `Write it, right under its heading. ${WHAT_COUNTS}`;
    return [error(`The section ${quote(name)} ${first.lack}.`, fix, first.heading)];
  }
  const headings = sections.map(({ heading }) => heading.text);
  const slip = nearest(name, headings);
  const fix = slip ? `Rename ${quote(slip)}, or add it.` : `Add a heading \`## ${name}\`, and write it.`;
  return [error(`There is no section ${quote(name)}.`, fix)];
}

function counted(wanted: number, all: readonly Section[]): Finding[] {
  // A lone top heading over other sections is the document's title.
  const [first, ...rest] = all;
  const sections =
    first?.heading.depth === 1 && rest.length > 0 && rest.every(({ heading }) => heading.depth > 1) ? rest : all;
  const lacking = sections.filter(({ lack }) => lack);
  // A section that was pasted again is still one.
  const real = new Set(sections.filter(({ lack }) => !lack).map(({ heading }) => labelOf(heading.text))).size;
  if (real >= wanted) return [];
  const lacks = lacking.map(({ heading, lack }) => `${quote(heading.text)} ${lack}`);
  const why = lacks.length > 0 ? ` ${some(lacks, 3)}.` : "";
  const message = `It has ${count(real, "section")} with a real body, and needs ${wanted}.${why}`;
  return [error(message, `Write each under a heading of its own. ${WHAT_COUNTS}`, lacking[0]?.heading)];
}

export const sections: FileKind<{ named?: string[]; at_least?: number; min_words?: number }> = {
  kind: "sections",
  keys: { named: { type: "texts" }, at_least: { type: "count" }, min_words: { type: "count" } },
  isBegun: (file, spec, skeleton) =>
    sectionsOf(blocksOf(file), 1, skeleton).some(
      ({ heading, words }) => words > 0 && (spec.named?.map(labelOf).includes(labelOf(heading.text)) ?? true),
    ),
  judgeFile(file, spec, skeleton) {
    const all = sectionsOf(blocksOf(file), spec.min_words ?? MIN_WORDS, skeleton);
    return [
      ...(spec.named ?? []).flatMap((name) => named(name, all)),
      ...counted(spec.at_least ?? (spec.named ? 0 : 1), all),
    ];
  },
};
