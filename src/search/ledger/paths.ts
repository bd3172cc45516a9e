import { oneLine, some } from "../../core/wording.js";

const MOST_PATHS = 20;

/** As many paths as a line of the ledger keeps. */
export const firstPaths = (paths: readonly string[]): string[] | undefined =>
  paths.length > 0 ? paths.slice(0, MOST_PATHS) : undefined;

export function describeDropped(dropped: readonly string[]): string {
  const names = dropped.map(oneLine);
  const shown = names.length < MOST_PATHS ? some(names) : `${names.slice(0, 4).join(", ")} and many more`;
  return names.length > 0 ? `Dropped, as new and outside \`editable\`: ${shown}.` : "";
}
