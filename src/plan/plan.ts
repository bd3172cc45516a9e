import { error, type Finding } from "../core/diagnostic.js";
import { Unreadable, unreadable } from "../core/fault.js";
import { command, say } from "../core/message.js";
import { oneLine } from "../core/wording.js";
import { type Line, numberLines } from "../formats/lines.js";
import { allBlocks, type Block, type Fence, fenceText, proseLines } from "../formats/markdown/blocks.js";
import { plainLines } from "../formats/markdown/inline.js";
import { parseMarkdown } from "../formats/markdown/parse-blocks.js";
import { conflictMarks, splitFrontMatter, unclosedBlocks } from "../formats/markdown/structure.js";
import { findBound } from "./bound.js";
import { constraintsIn } from "./constraints.js";
import type { Field } from "./fields.js";
import { type RawField, readFrontMatter } from "./front-matter.js";
import { type Guidance, readGuidance } from "./guidance.js";
import { type Probes, readProbes } from "./probe-record.js";
import { type BaselineRecord, readRecord } from "./record.js";
import { sealedFences } from "./sealed-block.js";
import { laterSection, SECTION_NAMES, type SectionName, type Sections, splitSections } from "./sections.js";
import { type FieldName, readSettings, type Settings, type Written } from "./settings.js";
import { readStatements, type Statements, withBaseline } from "./statements.js";
import { markHeldOut } from "./verifiables.js";

export const PLAN_BYTES = 128 * 1024;
/** A plan as it was written. Reading it judges nothing: that is the checks' work. */
export interface Plan extends Statements {
  fields: ReadonlyMap<string, RawField>;
  /** The line of the `---` that closes the front matter. */
  frontMatterEnd: number;
  written: Written;
  /** `written`, over the defaults. */
  settings: Settings;
  invalid: ReadonlyMap<FieldName, string>;
  sections: Sections;
  /** The blocks outside the known sections. */
  own: Block[];
  question: string;
  goal: string;
  null: string;
  recordFence?: Fence;
  record?: BaselineRecord;
  /** Why the block under Baseline is not a record. */
  recordProblem?: string;
  /** Absent when the plan has no such section. */
  probes?: Probes;
  /** The optional `bound::` of the Objective, as it was written. */
  boundField?: Field;
  guidance: Guidance;
  /** The owner's own sections of rules, as they were typed. */
  constraints: string;
}

export const proseOf = (blocks: readonly Block[] = []): string =>
  oneLine(
    proseLines(blocks)
      .map(({ text }) => text)
      .join(" "),
  );

/** Word processors turn `-` into a bullet or a dash. A dash counts only before a box, a field or a comparison. */
const withPlainBullets = (line: Line): Line => ({
  ...line,
  text: line.text
    .replace(/^(\s*)(?:[•◦▪‣](?=\s)|[–—](?=\s+(?:\[|\S+::|\S+\s*[<>=!≤≥≠])))/, "$1-")
    .replace(/^(\s*[-*+])(?=\[([ x]|outcome-neutral|control|neutral)\])/i, "$1 "),
});

function refuseNewerFormat(fields: Plan["fields"]): void {
  const field = fields.get("format");
  if (!(Number(field?.value) > 1)) return;
  const message = `The plan is format ${field?.value}, and this Holdshort reads format 1.`;
  throw unreadable(message, "Use the newer Holdshort that wrote it.", field);
}

/** Markdown reads half a comment as plain text, so what the writer meant to hide would count. */
function halfComments(sections: Sections): Finding[] {
  const lines = SECTION_NAMES.flatMap((name) => (name === "Guidance" ? [] : proseLines(sections[name]?.blocks ?? [])));
  const fix = "Start the comment on a line of its own, or close it with `-->` in the same paragraph.";
  return lines
    .filter(({ text }) => text.replace(/\\.|`[^`]*`/g, "").includes("<!--"))
    .map((line) => error("A comment opens in the middle of this line and does not close in its paragraph.", fix, line));
}

function readBaseline(
  blocks: readonly Block[],
  source: readonly Line[],
): Pick<Plan, "recordFence" | "record" | "recordProblem"> {
  const typed = allBlocks(blocks).find((block): block is Fence => block.kind === "fence" && block.info === "toml");
  const [recordFence = typed, second] = sealedFences(blocks, source);
  if (second) throw unreadable("The Baseline section holds two records.", "Delete one.", second);
  if (!recordFence) return {};
  const read = readRecord(fenceText(recordFence, source));
  return "problem" in read ? { recordFence, recordProblem: read.problem } : { recordFence, record: read };
}

/** Reads a plan's text. Throws `Unreadable`, and nothing else, when it cannot. */
export function parsePlan(text: string): Plan {
  if (text.trim() === "")
    throw unreadable(
      "The plan is empty.",
      say`Delete the file, and lay a new skeleton with ${command("setup begin")}.`,
    );
  if (text.length > PLAN_BYTES)
    throw unreadable(
      `The plan is longer than the limit of ${PLAN_BYTES / 1024} KiB.`,
      "Move long text to a file of its own.",
    );
  const source = numberLines(text);
  const parts = splitFrontMatter(source);
  const blocks = parseMarkdown((parts?.body ?? source).map(withPlainBullets), { indentedIsText: true });
  const { sections, own, repeats } = splitSections(blocks, source.length);
  const conflicts = conflictMarks(
    source,
    own.filter(({ kind }) => kind === "fence"),
  );
  if (conflicts.length > 0) throw new Unreadable(conflicts);
  if (!parts) {
    const fix = "Start the file with a line `---`, the fields (`editable: src/`, `scorer: …`), and another line `---`.";
    throw unreadable("The plan has no front matter, or it never closes.", fix, { line: 1 });
  }
  const fields = readFrontMatter(parts.head);
  refuseNewerFormat(fields);

  const blocksOf = (name: SectionName) => sections[name]?.blocks ?? [];
  const { problems: misplaced, ...statements } = readStatements(sections, plainLines);
  const problems = [...unclosedBlocks(blocks), ...halfComments(sections), ...repeats, ...misplaced];
  if (problems.length > 0) throw new Unreadable(problems);
  const settings = readSettings(fields);
  const baseline = readBaseline(blocksOf("Baseline"), source);
  const verifiables = settings.written.holdout ? statements.verifiables.map(markHeldOut) : statements.verifiables;
  const probes = laterSection("probes", own, sections, source.length);

  return {
    fields,
    frontMatterEnd: parts.close,
    ...settings,
    sections,
    own,
    question: proseOf(blocksOf("Question")),
    goal: proseOf(blocksOf("Goal")),
    null: proseOf(blocksOf("Null")),
    ...withBaseline({ ...statements, verifiables }, baseline.record),
    ...baseline,
    probes: probes && readProbes(probes, source),
    boundField: findBound(blocksOf("Objective")),
    guidance: readGuidance(blocksOf("Guidance")),
    constraints: constraintsIn(own, sections, source),
  };
}
