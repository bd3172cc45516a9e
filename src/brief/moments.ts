import { error, type Finding } from "../core/diagnostic.js";
import { tryReading, Unreadable } from "../core/fault.js";
import type { Line } from "../formats/lines.js";
import type { Block, Fence, Heading } from "../formats/markdown/blocks.js";
import { labelOf } from "../formats/markdown/inline.js";
import { isTable } from "../formats/toml.js";
import { isText, type KeyRule, keyProblems, type OwnerMoment, readTable } from "./spine.js";

/** A moment as the section `## Owner moments` defines it. */
export interface DefinedMoment extends OwnerMoment {
  id: string;
  kind: string;
  question: string;
  wait: boolean;
}

const RULES: KeyRule[] = [
  { key: "question", required: true, holds: isText, example: '"What is the service called?"' },
  { key: "kind", holds: isText, example: '"ask"' },
  { key: "follow_up", holds: isText, example: '"And who is on call for it?"' },
  { key: "why", holds: isText, example: '"It goes into every URL."' },
  { key: "recommendation", holds: isText, example: '"the folder\'s name"' },
  { key: "undo", holds: isText, example: '"Rename the folder."' },
  { key: "wait", holds: (value) => typeof value === "boolean", example: "true" },
  {
    key: "options",
    holds: (value) => isTable(value) && Object.values(value).every(isText),
    example: '{ public = "Anyone can call it." }',
  },
];

/** Each `### id` below a heading, with the `toml` fence that follows it. */
function definitionsUnder(heading: Heading, blocks: readonly Block[]): [Heading, Fence][] {
  const below = blocks.filter(({ line }) => line > heading.line);
  const end = below.findIndex((block) => block.kind === "heading" && block.depth <= heading.depth);
  const section = end < 0 ? below : below.slice(0, end);
  return section.flatMap((block, index) => {
    const title = section.slice(0, index).findLast((other) => other.kind === "heading");
    return title && block.kind === "fence" && /^toml\b/.test(block.info) ? [[title, block]] : [];
  });
}

/** A heading of this name with no definition below it is prose, as it was before moments could be defined. */
export const definesMoments = (heading: Heading, blocks: readonly Block[]): boolean =>
  labelOf(heading.text) === "owner moments" && definitionsUnder(heading, blocks).length > 0;

function readMoment(id: string, fence: Fence, source: readonly Line[]): DefinedMoment {
  const lines = source.slice(fence.line, fence.end - 1);
  const table = readTable(lines, fence.line);
  const problems = keyProblems(table, RULES, { name: `The moment \`${id}\``, lines, fence: fence.line });
  if (problems.length > 0) throw new Unreadable(problems);
  const { options, kind = "ask", ...rest } = table;
  // A spine has always served `options` as a list of names.
  const choices = isTable(options) && { options: Object.keys(options), consequences: options };
  return { id, kind, wait: kind !== "inform", ...rest, ...choices } as DefinedMoment;
}

/** The moments that are defined below these headings, and what is wrong with the rest. */
export function readMoments(headings: readonly Heading[], blocks: readonly Block[], source: readonly Line[]) {
  const moments: DefinedMoment[] = [];
  const problems: Finding[] = [];
  for (const [title, fence] of headings.flatMap((heading) => definitionsUnder(heading, blocks))) {
    const id = title.text.replaceAll("`", "").trim().toLowerCase();
    const moment = tryReading(() => readMoment(id, fence, source));
    if (moments.some((other) => other.id === id))
      problems.push(error(`The moment \`${id}\` is defined twice.`, "Keep one, under a heading of its own.", fence));
    else if (moment instanceof Unreadable) problems.push(...moment.findings);
    else moments.push(moment);
  }
  return { moments, problems };
}

/** A moment that a spine names, with its definition. What the spine itself says of it comes first. */
export function withDefinition(named: string | OwnerMoment, moments: readonly DefinedMoment[]): string | OwnerMoment {
  const id = typeof named === "string" ? named : named.id;
  const defined = moments.find((moment) => moment.id === String(id).toLowerCase());
  return defined ? { ...defined, ...(typeof named === "string" ? {} : named) } : named;
}

/** One word that names a moment, as against a sentence that tells the agent what to do. */
export const isBareId = (moment: string): boolean => /^\w+(?:[.:/-]\w+)*$/.test(moment);
