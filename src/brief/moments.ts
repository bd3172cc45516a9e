import { error, type Finding } from "../core/diagnostic.js";
import { tryReading, Unreadable } from "../core/fault.js";
import type { Line } from "../formats/lines.js";
import { type Block, endOfSection, type Fence, fenceText, type Heading } from "../formats/markdown/blocks.js";
import { labelOf } from "../formats/markdown/inline.js";
import { isTable } from "../formats/toml.js";
import { type KeyRules, keyProblems } from "./key-rules.js";
import { type OwnerMoment, readTable, type Spine } from "./spine.js";

/** A moment as the section `## Owner moments` defines it. */
export interface DefinedMoment extends OwnerMoment {
  id: string;
  kind: string;
  question: string;
  wait: boolean;
}

const RULES: KeyRules = {
  question: { type: "text", required: true, example: '"What is the service called?"' },
  kind: { type: "text", example: '"ask"' },
  follow_up: { type: "text", example: '"And who is on call for it?"' },
  why: { type: "text", example: '"It goes into every URL."' },
  recommendation: { type: "text", example: '"the folder\'s name"' },
  undo: { type: "text", example: '"Rename the folder."' },
  wait: { type: "flag", example: "true" },
  options: { type: "choices", example: '{ public = "Anyone can call it." }' },
};

/** A heading as a link spells it, so that `[ask](#service-name)` finds `### Service name`. */
const idOf = (name: string) => name.replaceAll("`", "").trim().toLowerCase().replace(/\s+/g, "-");

/** A link such as `[ask](#aim)`. Fences and code marks come first, so that a link inside them is passed over. */
export const MOMENT_LINK =
  /^[ \t]*(`{3,}|~{3,})[^`\n]*\n[\s\S]*?^[ \t]*\1|`[^`\n]+`|(?<!!)\[([^\]]+)\]\(#([^)\s]+)\)/gm;

/** Each `### id` below a heading, with the `toml` fence that follows it. */
function definitionsUnder(heading: Heading, blocks: readonly Block[]): [Heading, Fence][] {
  const end = endOfSection(heading, blocks);
  const section = blocks.filter(({ line }) => line > heading.line && line < end);
  return section.flatMap((block, index) => {
    const title = section.slice(0, index).findLast((other) => other.kind === "heading");
    return title && block.kind === "fence" && /^toml\b/.test(block.info) ? [[title, block]] : [];
  });
}

/** `## Owner moments` is ordinary prose, unless it defines a question that the rest of the brief uses. */
export function definesMoments(heading: Heading, blocks: readonly Block[], source: readonly Line[]): boolean {
  if (heading.depth !== 2 || labelOf(heading.text) !== "owner moments") return false;
  const end = endOfSection(heading, blocks);
  const outside = source.filter(({ line }) => line < heading.line || line >= end);
  const rest = idOf(outside.map(({ text }) => text).join("\n"));
  const isUsed = (id: string) => [`"${id}"`, `'${id}'`, `(#${id})`].some((use) => rest.includes(use));
  const definitions = definitionsUnder(heading, blocks);
  return (
    definitions.some(([, fence]) => /^\s*"?question"?\s*=/m.test(fenceText(fence, source))) &&
    definitions.some(([title]) => isUsed(idOf(title.text)))
  );
}

function readMoment(id: string, fence: Fence, source: readonly Line[]): DefinedMoment {
  const lines = source.slice(fence.line, fence.end - 1);
  const table = readTable(lines, fence.line);
  const problems = keyProblems(table, RULES, { name: `The moment \`${id}\``, lines, start: { line: fence.line } });
  if (problems.length > 0) throw new Unreadable(problems);
  const { options, kind = "ask", ...rest } = table;
  // `options` is served as a list of names, however it was written.
  const choices = isTable(options)
    ? { options: Object.keys(options), consequences: options }
    : options !== undefined && { options };
  return { id, kind, wait: kind !== "inform", ...rest, ...choices } as DefinedMoment;
}

/** The moments that are defined below these headings, and what is wrong with the rest. */
export function readMoments(headings: readonly Heading[], blocks: readonly Block[], source: readonly Line[]) {
  const moments: DefinedMoment[] = [];
  const problems: Finding[] = [];
  for (const [title, fence] of headings.flatMap((heading) => definitionsUnder(heading, blocks))) {
    const id = idOf(title.text);
    const moment = tryReading(() => readMoment(id, fence, source));
    if (moments.some((other) => other.id === id))
      problems.push(error(`The moment \`${id}\` is defined twice.`, "Keep one, under a heading of its own.", fence));
    else if (moment instanceof Unreadable) problems.push(...moment.findings);
    else moments.push(moment);
  }
  return { moments, problems };
}

/** A moment that a spine names, with its definition. What the spine itself says of it comes first. */
function withDefinition(named: string | OwnerMoment, moments: readonly DefinedMoment[]): string | OwnerMoment {
  const id = typeof named === "string" ? named : named.id;
  const defined = moments.find((moment) => moment.id === idOf(String(id)));
  return defined ? { ...defined, ...(typeof named === "string" ? {} : named), id: defined.id } : named;
}

/** A page's moments: those that its spine names, and then any other that its prose links to. */
export function momentsOf({ owner_moments }: Spine, prose: string, moments: readonly DefinedMoment[]) {
  const named = owner_moments?.map((moment) => withDefinition(moment, moments));
  const anchors = [...prose.matchAll(MOMENT_LINK)].map((link) => link[3]?.toLowerCase());
  const isNamed = (id: string) => named?.some((other) => typeof other !== "string" && idOf(`${other.id}`) === id);
  const linked = moments.filter(({ id }) => anchors.includes(id) && !isNamed(id));
  return linked.length > 0 ? [...(named ?? []), ...linked] : named;
}

/** Whether a moment is given by its id, and not as a sentence for the agent. */
export const isBareId = (moment: string): boolean => /^\w+(?:[.:/-]\w+)*$/.test(moment);
