import { posix } from "node:path";
import { type Finding, warning } from "../core/diagnostic.js";
import { tryReading, Unreadable } from "../core/fault.js";
import { clip, paragraphs, quote } from "../core/wording.js";
import { type Line, numberLines, textBetween } from "../formats/lines.js";
import { unmarked } from "../formats/literal-marks.js";
import { allBlocks, type Block, endOfSection, type Heading } from "../formats/markdown/blocks.js";
import { labelOf } from "../formats/markdown/inline.js";
import { parseMarkdown } from "../formats/markdown/parse-blocks.js";
import { normalizePath } from "../formats/paths.js";
import { patternMatcher } from "../store/find-files.js";
import type { Brief } from "./brief.js";
import { renderTemplate } from "./commands.js";
import { allChecks } from "./kinds/declaration.js";
import type { ProjectFile } from "./kinds/kind.js";
import { blocksOf } from "./kinds/real-content.js";
import type { OwnBrief } from "./own-brief.js";
import { fillPath } from "./parameters/fill-path.js";
import { fillText, type Values } from "./parameters/slots.js";

const [MOST_CHARACTERS, MOST_FILES] = [2000, 10];

/** A line such as `![[NOTES.md#Pitch]]`. */
interface Quotation {
  line: number;
  /** A normalised name or glob. */
  pattern: string;
  section: string;
}

function quotationsIn(closing: string, values: Values): Quotation[] {
  const lines = numberLines(closing);
  const running = parseMarkdown(lines).flatMap((block) => (block.kind === "paragraph" ? block.lines : []));
  return running.flatMap(({ line }) => {
    const [, file, section] = /^\s*!\[\[([^#]+)#(.+)\]\]\s*$/.exec(lines[line - 1]?.text ?? "") ?? [];
    // A wiki's own embed, such as `![[Runbook#Pager]]`, names no file.
    if (!file || !section || !/[./*{]|^[A-Z]+$/.test(file)) return [];
    return { line, pattern: normalizePath(fillPath(file.trim(), values)), section: fillText(section.trim(), values) };
  });
}

/** What stands under a heading, with its subsections and without its comments. */
function sectionText(file: ProjectFile, name: string): string | undefined {
  const blocks = tryReading(() => blocksOf(file));
  if (blocks instanceof Unreadable) return undefined;
  const comments = allBlocks(blocks).filter(({ kind }) => kind === "comment");
  const isShown = ({ line }: Line) => !comments.some((comment) => line >= comment.line && line <= comment.end);
  const shown = numberLines(file.text).filter(isShown);
  const isNamed = (block: Block): block is Heading => block.kind === "heading" && labelOf(block.text) === labelOf(name);
  const headings = blocks.filter(isNamed);
  return headings.map((heading) => textBetween(shown, heading.end, endOfSection(heading, blocks))).find(Boolean);
}

function quoted({ pattern, section }: Quotation, proven: readonly ProjectFile[]): string {
  const matches = patternMatcher(pattern);
  const files = proven.filter(({ path }) => matches(path));
  if (files.length === 0) return `(${quote(section)} is not quoted, since ${unmarked(pattern)} is not proven.)`;
  const quotes = files.slice(0, MOST_FILES).map((file) => {
    const text = sectionText(file, section);
    if (text === undefined) return `(${file.path} has no section ${quote(section)} to quote.)`;
    // The marks keep the file's text from passing for an instruction of the brief's.
    return `${section}, from ${file.path}:\n${clip(text, MOST_CHARACTERS)
      .replace(/^(?=.)/gm, " ")
      .replace(/^/gm, ">")}`;
  });
  return paragraphs(...quotes, files.length > MOST_FILES && `(And so on, in ${files.length - MOST_FILES} more.)`);
}

/** The stop conditions as they are printed, with the sections that they quote from the proven files. */
export function printClosing({ brief, formatCommand, values }: OwnBrief, proven: readonly ProjectFile[]): string {
  const quotations = quotationsIn(brief.closing, values);
  const printed = numberLines(brief.closing).map(({ text, line }) => {
    const quotation = quotations.find((other) => other.line === line);
    if (!quotation) return fillText(renderTemplate(text, formatCommand), values);
    const follows = quotations.some((other) => other.line === line - 1);
    return `${follows ? "\n" : ""}${quoted(quotation, proven)}`;
  });
  return brief.closing && printed.join("\n");
}

/** Warns of each quotation from a file that no check reads. `brief` has its checks filled. */
export function unprovableQuotations(brief: Brief, values: Values): Finding[] {
  const read = allChecks(brief).flatMap(({ file, folder }) =>
    typeof file === "string" ? normalizePath(posix.join(folder, file)) : [],
  );
  const overlap = (a: string, b: string) => patternMatcher(a)(unmarked(b)) || patternMatcher(b)(unmarked(a));
  return quotationsIn(brief.closing, values)
    .filter(({ pattern }) => !read.some((other) => overlap(pattern, other)))
    .map(({ pattern }) =>
      warning(
        `The stop conditions quote ${quote(unmarked(pattern))}, but no check reads that file.`,
        "Only a proven file is quoted, so give a page a check on it.",
      ),
    );
}
