import { type Finding, warning } from "../../core/diagnostic.js";
import type { Brief } from "../brief.js";
import { allChecks } from "../kinds/declaration.js";
import { slotsIn } from "./slots.js";

/** A brief, with the paths of its skeleton. */
export interface Template {
  brief: Brief;
  skeletonPaths: readonly string[];
}

const namesIn = (...parts: unknown[]) => [...new Set(slotsIn(JSON.stringify(parts)))];

/** Every name that stands in a slot. */
export const slotsAnywhere = ({ brief: { preamble, pages, closing }, skeletonPaths }: Template): string[] =>
  namesIn(
    preamble,
    pages.map(({ title, spine, prose }) => [title, spine, prose]),
    closing,
    skeletonPaths,
  );

/** The names whose values decide what is proven and what is laid. */
export const slotsInWork = ({ brief, skeletonPaths }: Template): string[] =>
  namesIn(
    brief.pages.map(({ spine }) => spine.checks),
    skeletonPaths,
  );

/** Warns of unfilled slots in paths. They are no error, since Copier and Cookiecutter templates have such names. */
export function slotsLeftInPaths({ brief, skeletonPaths }: Template, filled: readonly string[]): Finding[] {
  const paths = allChecks(brief).map(({ file, each }) => [file, each]);
  // A brief that declares no parameter at all says that its slots are text.
  if (brief.parameterBlock && filled.length === 0) return [];
  return namesIn(paths, skeletonPaths)
    .filter((name) => !filled.includes(name))
    .map((name) =>
      warning(
        `\`{{${name}}}\` has no value, so it is taken as part of a file's name.`,
        brief.parameterBlock
          ? `If it is a parameter, declare \`${name}\` beside the others.`
          : `If it is a parameter, give \`--set ${name}=VALUE\`, and declare it in a \`toml parameters\` block.`,
      ),
    );
}
