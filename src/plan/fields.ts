import { error, type Finding } from "../core/diagnostic.js";
import { nearest } from "../core/did-you-mean.js";
import type { Line } from "../formats/lines.js";
import type { Block } from "../formats/markdown/blocks.js";
import type { ReadInline } from "../formats/markdown/inline.js";

/** A `key:: value` line, with the lines that continue it. */
export interface Field {
  key: string;
  /** The first line of the value. */
  head: string;
  value: string;
  line: number;
  column: number;
}

/** A paragraph, split into its leading text and the fields that follow. */
export interface ListEntry {
  /** How many list items it stands in. */
  depth: number;
  /** Whether a bullet stands right before it. */
  bulleted: boolean;
  first: Line;
  text: string;
  fields: Field[];
}

const normalizeKey = (key: string) => key.toLowerCase().replace(/[\s_‐-―]+/g, "-");

const FIELD = /^(?:\[[ x]?\] )?([a-z][\w-]*)::(?: |$)(.*)$/i;

function readEntry(
  lines: readonly Line[],
  known: readonly string[],
  readInline: ReadInline,
): Pick<ListEntry, "text" | "fields"> {
  const anyKnown = known.map((key) => key.replace("-", "[-_ ‐-―]")).join("|");
  const mistyped = new RegExp(String.raw`^(?:\[[ x]?\] )?(${anyKnown}) ?:(?: ?:)? ?(.*)$`, "i");
  // A formatter may join a field to the line above. In mid-line only a known key with two colons counts.
  const joined = new RegExp(String.raw`(?<!\[[ x]?\]) (?=(?:${anyKnown}) ?::)`, "i");
  const text: string[] = [];
  const fields: Field[] = [];
  for (const [index, shown] of readInline(lines.map((line) => line.text)).entries()) {
    const { line = 0, column = 0 } = lines[index] ?? lines.at(-1) ?? {};
    // The patterns of known keys are slow to compile, so they run only where they could match.
    for (const part of shown.includes("::", shown.indexOf(" ")) ? shown.split(joined) : [shown]) {
      const [, key, value = ""] = (part.includes(":") && (FIELD.exec(part) ?? mistyped.exec(part))) || [];
      const last = fields.at(-1);
      if (key) fields.push({ key: normalizeKey(key), head: value, value, line, column });
      else if (last) Object.assign(last, { head: last.head || part, value: `${last.value} ${part}`.trim() });
      else text.push(part);
    }
  }
  return { text: text.join(" "), fields };
}

/** The paragraphs of a section in order, however they are nested. A known key may have one colon for two. */
export function readEntries(
  blocks: readonly Block[],
  known: readonly string[],
  readInline: ReadInline,
  depth = 0,
): ListEntry[] {
  const first = blocks.find(({ kind }) => kind !== "comment");
  return blocks.flatMap((block): ListEntry[] => {
    if (block.kind === "item") return readEntries(block.blocks, known, readInline, depth + 1);
    if (block.kind !== "paragraph" || !block.lines[0]) return [];
    const bulleted = depth > 0 && block === first;
    return [{ depth, bulleted, first: block.lines[0], ...readEntry(block.lines, known, readInline) }];
  });
}

export const findField = (fields: readonly Field[], key: string): Field | undefined =>
  fields.find((field) => field.key === key);

export function repeatedFields(fields: readonly Field[], known: readonly string[]): Finding[] {
  return fields.flatMap((field) => {
    const first = known.includes(field.key) ? findField(fields, field.key) : undefined;
    if (!first || first === field) return [];
    const message = `The field \`${field.key}::\` appears twice, on lines ${first.line} and ${field.line}.`;
    return [error(message, "Keep one.", field)];
  });
}

/** A one-word value, less a closing full stop and a note in brackets or after a dash. */
export const bareValue = (field: Field | undefined): string =>
  (field?.head ?? "").replace(/ (\(|[-–—]+ |# ).*$/, "").replace(/[.;,]$/, "");

/** A sentence about a field that may be a slip for `key`, with a space before it, or nothing. */
export function slipFor(key: string, fields: readonly Field[]): string {
  const slip = nearest(
    key,
    fields.map((field) => field.key),
  );
  return slip && slip !== key ? ` \`${slip}::\` may be a slip for \`${key}::\`.` : "";
}
