import { rm } from "node:fs/promises";
import { join } from "node:path";
import { quote, some } from "../../core/wording.js";
import { isWithin, type Matcher } from "../../formats/paths.js";
import type { ScoringWorkspace } from "../../scoring/run/scoring-workspace.js";
import { changesIn, isLinkToOutside } from "../../workspace/snapshot.js";
import type { Saved } from "../ports.js";

/** What was done to a workspace. The same rules hold for an attempt, the rehearsal and a probe. */
interface SortedChanges extends Pick<Saved, "dropped" | "offence"> {
  /** What is to be committed. */
  paths: string[];
}

/** What tools leave beside the code that they ran. */
const CACHE = /(^|\/)(__pycache__|\.(pytest|mypy|ruff)_cache|\.DS_Store)(\/|$)/;

/** Whether a path, given from the top of the checkout, is the worker's to change. */
function mayChange({ scorerSetup }: ScoringWorkspace, path: string): boolean {
  const { prefix } = scorerSetup.repository;
  return path.startsWith(prefix) && scorerSetup.isEditable(path.slice(prefix.length));
}

export const hasEdits = async (scoring: ScoringWorkspace): Promise<boolean> =>
  (await changesIn(scoring.workspace)).some(({ path }) => mayChange(scoring, path) && !CACHE.test(path));

function whyNotAllowed(scoring: ScoringWorkspace, paths: readonly string[]): string | undefined {
  const frozen = paths.filter((path) => !mayChange(scoring, path));
  if (frozen.length > 0) return `It changed what is not editable: ${some(frozen)}.`;
  const nested = paths.find(
    (path) => path.endsWith("/") || scoring.workspace.submodules.filled.has(`${scoring.workspace.top}/${path}`),
  );
  if (nested) return `It made or changed ${quote(nested)}, which is a git repository of its own.`;
  const link = paths.find((path) => isLinkToOutside(scoring.workspace.top, path));
  return link && `It left a link that leads outside: ${quote(link)}.`;
}

/**
 * Matches what the scorer and the test write, which a worker leaves behind by merely running them.
 * It is learnt from the base alone, so an attempt cannot widen it. Numbers in a name may differ, as times do.
 */
export async function learnWrites(scoring: ScoringWorkspace): Promise<Matcher> {
  await scoring.score();
  if (scoring.scorerSetup.settings.test) await scoring.run({ test: true });
  const shape = (path: string) => path.replace(/\d+/g, "0").replace(/\/$/, "");
  const written = await changesIn(scoring.workspace, "normal");
  return (path) =>
    written.some((change) => (change.added ? isWithin(shape(path), shape(change.path)) : path === change.path));
}

/** Sorts the workspace's changes. What the scorer itself writes is no change, and is asked for only when in doubt. */
export async function sortChanges(
  scoring: ScoringWorkspace,
  scorersWrites: () => Promise<Matcher>,
): Promise<SortedChanges> {
  const changes = await changesIn(scoring.workspace);
  // Strays go at once: they may be what fills the disk, and git would obey a `.gitattributes` among them.
  const strays = changes.filter(({ path, added }) => added && !mayChange(scoring, path));
  await Promise.allSettled(strays.map(({ path }) => rm(join(scoring.workspace.top, path), { recursive: true })));
  const doubtful = changes.filter(({ path, added }) => added || !mayChange(scoring, path));
  const isScorers = doubtful.length > 0 ? await scorersWrites() : () => false;
  const litter = new Set(
    doubtful.filter(({ path, added }) => isScorers(path) || (added && mayChange(scoring, path) && CACHE.test(path))),
  );
  const sorted = { paths: [] as string[], dropped: [] as string[] };
  for (const { path, added } of changes.filter((change) => !litter.has(change)))
    sorted[added && !mayChange(scoring, path) ? "dropped" : "paths"].push(path);
  return { ...sorted, offence: whyNotAllowed(scoring, sorted.paths) };
}
