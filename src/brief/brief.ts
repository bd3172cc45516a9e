import { error, type Finding } from "../core/diagnostic.js";
import { tryReading, Unreadable, unreadable } from "../core/fault.js";
import { paragraphs } from "../core/wording.js";
import { type Line, numberLines, textBetween } from "../formats/lines.js";
import { type Block, endOfSection, type Fence, type Heading } from "../formats/markdown/blocks.js";
import { labelOf } from "../formats/markdown/inline.js";
import { parseMarkdown } from "../formats/markdown/parse-blocks.js";
import { requireWhole, splitFrontMatter } from "../formats/markdown/structure.js";
import { lostPages } from "./lost-pages.js";
import { type DefinedMoment, definesMoments, momentsOf, readMoments } from "./moments.js";
import { readSpine, type Spine } from "./spine.js";

export const BRIEF_BYTES = 256 * 1024;

/** One step of a brief. */
export interface Page {
  step: number;
  id: string;
  title: string;
  spine: Spine;
  prose: string;
}

/** A page, with where it stands in its file. */
export interface SourcePage extends Page {
  line: number;
  spineSource: Line[];
}

export interface Brief {
  preamble: string;
  /** In the order of the file, which is the order served. */
  pages: SourcePage[];
  /** The stop conditions. */
  closing: string;
  /** The lines of the fence `toml parameters`, and the line on which it opens. */
  parameterBlock?: { lines: Line[]; fence: number };
}

const STEP = /^step\s*(\d{1,6})(?:\s*[-–—:.]+(?:\s+|(?=\D))|\s+|$)(.*)$/i;

const stepOf = ({ text }: Heading) => STEP.exec(text.replaceAll("**", ""));
const isStep = (heading: Heading) => stepOf(heading) !== null;
const isClosing = ({ text }: Heading) => labelOf(text) === "stop conditions";

const linesOf = (fence: Fence, source: readonly Line[]) =>
  source.filter(({ line }) => line > fence.line && line < fence.end);

const declaresParameters = (block: Block): block is Fence =>
  block.kind === "fence" && /^toml\s+parameters$/i.test(block.info.trim());

function readPage(heading: Heading, next: number, blocks: readonly Block[], source: readonly Line[]): SourcePage {
  const [, number = "", title = ""] = stepOf(heading) ?? [];
  const inPage = (block: Block) => block.line > heading.line && block.line < next;
  const fence = blocks.find(
    (block): block is Fence => block.kind === "fence" && /^toml\b/.test(block.info) && inPage(block),
  );
  if (!fence) {
    const fix = "Put a fenced `toml` block with `must_do`, `completion_check` and `next_action` under the heading.";
    throw unreadable(`Step ${number} has no spine.`, fix, heading);
  }
  const spineSource = linesOf(fence, source);
  const spine = readSpine(spineSource, fence.line);
  const words = labelOf(title).split(/[\s!-/:-@[-`{-~]+/);
  const id = spine.id ?? (words.filter(Boolean).join("-") || `step-${number}`);
  const prose = paragraphs(textBetween(source, heading.end, fence.line), textBetween(source, fence.end, next));
  return { step: Number(number), id, title, spine, prose, line: heading.line, spineSource };
}

function withMoments(page: SourcePage, moments: readonly DefinedMoment[]): SourcePage {
  const named = momentsOf(page.spine, page.prose, moments);
  return named ? { ...page, spine: { ...page.spine, owner_moments: named } } : page;
}

function repeats(pages: readonly SourcePage[]): Finding[] {
  return pages.flatMap((page) => {
    const first = pages.find(
      ({ step, spine }) => step === page.step || (spine.id !== undefined && spine.id === page.spine.id),
    );
    if (!first || first === page) return [];
    const what = first.step === page.step ? `Step ${page.step}` : `The id \`${page.id}\``;
    return [error(`${what} appears twice, on lines ${first.line} and ${page.line}.`, "Give each page its own.", page)];
  });
}

/** Reads as many pages as it can, and says what is wrong with the rest. */
export function readBrief(text: string, skeletonPaths: readonly string[] = []): { brief: Brief; problems: Finding[] } {
  const source = numberLines(text);
  const body = splitFrontMatter(source)?.body ?? source;
  const blocks = parseMarkdown(body);
  const examples = blocks.filter((block) => block.kind === "fence" && block.info !== "toml");
  requireWhole(source, blocks, examples);
  const allHeadings = blocks.filter((block) => block.kind === "heading");
  const headings = allHeadings.filter((heading) => heading.depth === 2 && (isStep(heading) || isClosing(heading)));
  if (!headings.some(isStep)) {
    const fix = "Start each page with a heading such as `## Step 1 — The pitch`.";
    throw unreadable("The brief has no pages.", fix, { line: 1 });
  }

  const defining = allHeadings.filter((heading) => definesMoments(heading, blocks, source));
  // In a brief with no slots, this block is only an example, perhaps of a model's parameters.
  const hasSlots = [text, ...skeletonPaths].some((part) => part.includes("{{"));
  const [parameters, ...misplaced] = hasSlots ? blocks.filter(declaresParameters) : [];
  // Definitions are not prose. They are cut out wherever they stand, and the text round them is kept.
  const cuts = defining.map((heading) => ({ from: heading.line, to: endOfSection(heading, blocks) }));
  if (parameters)
    cuts.push({ from: parameters.line, to: parameters.end + (source[parameters.end]?.text.trim() ? 1 : 2) });
  const isKept = ({ line }: { line: number }) => !cuts.some(({ from, to }) => line >= from && line < to);
  const [keptBlocks, kept] = [blocks.filter(isKept), source.filter(isKept)];
  const brief: Brief = {
    preamble: textBetween(kept, (body[0]?.line ?? 1) - 1, headings[0]?.line ?? 0),
    pages: [],
    closing: "",
    ...(parameters && { parameterBlock: { lines: linesOf(parameters, source), fence: parameters.line } }),
  };
  const { moments, problems: undefinable } = readMoments(defining, blocks, source);
  const starts = headings.filter(isStep).map((heading) => ({ heading, step: Number(stepOf(heading)?.[1]) }));
  const problems = [
    ...lostPages(blocks, starts, source),
    ...undefinable,
    ...misplaced.map((fence) => error("This is a second `toml parameters` block.", "Declare them all in one.", fence)),
  ];
  headings.forEach((heading, index) => {
    const next = headings[index + 1]?.line ?? source.length + 1;
    const page = isStep(heading) ? tryReading(() => readPage(heading, next, keptBlocks, kept)) : undefined;
    if (page instanceof Unreadable) problems.push(...page.findings);
    else if (page) brief.pages.push(withMoments(page, moments));
    else if (isClosing(heading)) brief.closing = paragraphs(brief.closing, textBetween(kept, heading.end, next));
  });
  return { brief, problems: [...problems, ...repeats(brief.pages)] };
}

/** Reads a brief's text. Throws `Unreadable`, and nothing else, when it cannot. */
export function parseBrief(text: string, skeletonPaths: readonly string[] = []): Brief {
  const { brief, problems } = readBrief(text, skeletonPaths);
  if (problems.length > 0) throw new Unreadable(problems);
  return brief;
}

/** The page with this number or id. */
export function findPage(brief: Brief, name: string | number): SourcePage | undefined {
  const wanted = String(name).trim().toLowerCase();
  const numbered = /^\d+$/.test(wanted) ? brief.pages.find(({ step }) => step === Number(wanted)) : undefined;
  return numbered ?? brief.pages.find(({ id }) => id.toLowerCase() === wanted);
}
