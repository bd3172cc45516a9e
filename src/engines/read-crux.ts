import { Unreadable, unreadable } from "../core/fault.js";
import { quote } from "../core/wording.js";
import { type Line, numberLines } from "../formats/lines.js";
import { parseMarkdown } from "../formats/markdown/parse-blocks.js";
import { splitFrontMatter } from "../formats/markdown/structure.js";
import { type SectionName, splitSections } from "../plan/sections.js";

/** A crux plan of either generation. */
export interface CruxPlan {
  isFlightPlan: boolean;
  fields: Map<string, string>;
  /** The text under each heading that we know. */
  sections: Partial<Record<SectionName, string>>;
  /** All below the front matter. */
  body: string;
  /** The headings that we do not know. */
  otherHeadings: string[];
}

const textOf = (lines: readonly Line[]) =>
  lines
    .map(({ text }) => text)
    .join("\n")
    .trim();

const notCrux = (why: string) => unreadable(`This is not a crux plan: ${why}.`, "Give the path of a crux `plan.md`.");

/** Its front matter is not YAML: a value is all that follows the colon, quotes and all. */
export function readCrux(text: string): CruxPlan {
  const source = numberLines(text);
  const parts = splitFrontMatter(source);
  if (!parts) throw notCrux("it has no front matter between two `---` lines");
  const fields = new Map<string, string>();
  for (const line of parts.head.filter(({ text }) => !/^\s*(#|$)/.test(text))) {
    const [, key, value = ""] = /^\s*([\w-]+)\s*:(.*)$/.exec(line.text) ?? [];
    if (!key) throw unreadable(`${quote(line.text)} is not \`key: value\`.`, "Mend it or delete it.", line);
    if (fields.has(key)) throw unreadable(`The key \`${key}\` appears twice.`, "Keep one.", line);
    fields.set(key, value.trim());
  }
  const isFlightPlan = fields.get("type") === "flight-plan";
  if (!isFlightPlan && !fields.has("anchor")) throw notCrux("it has no `anchor`");
  const { sections, own, repeats } = splitSections(isFlightPlan ? parseMarkdown(parts.body) : [], source.length);
  if (repeats.length > 0) throw new Unreadable(repeats);
  return {
    isFlightPlan,
    fields,
    sections: Object.fromEntries(
      Object.entries(sections).map(([name, { heading, end }]) => [name, textOf(source.slice(heading.end, end))]),
    ),
    body: textOf(parts.body),
    otherHeadings: own.flatMap((block) => (block.kind === "heading" && block.depth > 1 ? block.text : [])),
  };
}
