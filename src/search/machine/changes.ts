import { readFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { quote, some } from "../../core/wording.js";
import { secrets } from "../../exec/secrets.js";
import { isWithin, type Matcher } from "../../formats/paths.js";
import { isCode } from "../../scoring/audit/code-text.js";
import { isDependencyPath } from "../../scoring/inputs/dependency-folders.js";
import type { ScoringWorkspace } from "../../scoring/run/scoring-workspace.js";
import { isFile, isPresent, namesIn, statOf } from "../../store/files.js";
import { type Change, changesIn, isLinkToOutside } from "../../workspace/snapshot.js";
import type { Saved } from "../ports.js";

/** What was done to a workspace. The same rules hold for an attempt, the rehearsal and a probe. */
interface SortedChanges extends Pick<Saved, "dropped" | "ignored" | "large" | "offence"> {
  /** What is to be committed. */
  paths: string[];
}

/** What tools leave beside the code that they ran. */
const CACHE = /(^|\/)(__pycache__|\.(pytest|mypy|ruff)_cache|\.DS_Store)(\/|$)/;

/** A new file above this size is not kept for an attempt that lost. */
const LARGE_BYTES = 2_000_000;

/** Whether a path, given from the top of the checkout, is the worker's to change. */
function mayChange({ scorerSetup }: ScoringWorkspace, path: string): boolean {
  const { prefix } = scorerSetup.repository;
  return path.startsWith(prefix) && scorerSetup.isEditable(path.slice(prefix.length));
}

export const hasEdits = async (scoring: ScoringWorkspace): Promise<boolean> =>
  (await changesIn(scoring.workspace)).some(({ path }) => mayChange(scoring, path) && !CACHE.test(path));

/** The changed files that now hold the value of a secret variable, and did not before. */
async function withSecrets(
  { workspace }: ScoringWorkspace,
  paths: readonly string[],
): Promise<[path: string, name: string][]> {
  const known = secrets();
  const found: [path: string, name: string][] = [];
  for (const path of known.length > 0 ? paths.filter((each) => isFile(join(workspace.top, each))) : []) {
    const bytes = readFileSync(join(workspace.top, path));
    for (const [value, name] of known.filter(([value]) => bytes.includes(value))) {
      // A word that the repository has already, such as a test database's password, is no secret.
      const search = workspace.git(["grep", "--quiet", "--fixed-strings", "-f", "-", "HEAD"], { input: value });
      if (
        await search.then(
          () => false,
          () => true,
        )
      )
        found.push([path, name]);
    }
  }
  return found;
}

function whyNotAllowed(scoring: ScoringWorkspace, paths: readonly string[]): string | undefined {
  const misnamed = paths.find((path) => path.includes("\ufffd") && !isPresent(join(scoring.workspace.top, path)));
  if (misnamed) return `It changed ${quote(misnamed)}, whose name is not UTF-8, so the change cannot be kept whole.`;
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
  const written = await changesIn(scoring.workspace, { untracked: "normal", ignored: "matching" });
  return (path) =>
    written.some((change) => (change.added ? isWithin(shape(path), shape(change.path)) : path === change.path));
}

/** Sorts the workspace's changes. What the scorer itself writes is no change, and is asked for only when in doubt. */
export async function sortChanges(
  scoring: ScoringWorkspace,
  scorersWrites: () => Promise<Matcher>,
  { keepsStrays = false } = {},
): Promise<SortedChanges> {
  const { top } = scoring.workspace;
  const all = await changesIn(scoring.workspace, { ignored: "matching" });
  const mayBeSource = (path: string) =>
    mayChange(scoring, path) &&
    !CACHE.test(path) &&
    !isDependencyPath(path.replace(/\/$/, "")) &&
    (path.endsWith("/") ? namesIn(join(top, path)).some(isCode) : isCode(path));
  const changes = all.filter(({ path, isIgnored }) => !isIgnored || mayBeSource(path));
  // Strays go at once: they may be what fills the disk, and git would obey a `.gitattributes` among them.
  const strays = changes.filter(({ path, added }) => !keepsStrays && added && !mayChange(scoring, path));
  await Promise.allSettled(strays.map(({ path }) => rm(join(top, path), { recursive: true })));
  const doubtful = changes.filter(({ path, added }) => added || !mayChange(scoring, path));
  const isScorers = doubtful.length > 0 ? await scorersWrites() : () => false;
  const litter = new Set(
    doubtful.filter(({ path, added }) => isScorers(path) || (added && mayChange(scoring, path) && CACHE.test(path))),
  );
  const sorted = { paths: [] as string[], dropped: [] as string[], ignored: [] as string[] };
  for (const { path, added, isIgnored } of changes.filter((change) => !litter.has(change)))
    sorted[isIgnored ? "ignored" : added && !mayChange(scoring, path) ? "dropped" : "paths"].push(path);
  const isLarge = ({ path, added }: Change) => added && (statOf(join(top, path))?.size ?? 0) > LARGE_BYTES;
  const large = changes
    .filter((change) => isLarge(change) && sorted.paths.includes(change.path))
    .map(({ path }) => path);
  const [leak] = await withSecrets(scoring, sorted.paths);
  if (leak)
    return {
      ...sorted,
      paths: [],
      offence: `It wrote the value of ${leak[1]} into ${quote(leak[0])}, so nothing was kept.`,
    };
  return { ...sorted, large, offence: whyNotAllowed(scoring, sorted.paths) };
}
