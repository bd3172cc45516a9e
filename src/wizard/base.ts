import { posix } from "node:path";
import { leadsOutside, listMatcher } from "../formats/paths.js";
import { tryGit } from "../git/git.js";
import { changedPaths, openRepository, type Repository, type RepositoryProblem } from "../git/repository.js";
import type { Plan } from "../plan/plan.js";
import { commandFiles, dependsFromTop } from "../scoring/inputs/dependencies.js";
import { inputsOf, loadScorerSetup, type ScorerSetup, staleInputs } from "../scoring/inputs/scorer-setup.js";

/** Whether a shallow clone itself shows that the commit is in its history, just beyond what was fetched. */
async function isUnfetched(folder: string, commit: string): Promise<boolean> {
  const { stdout: edge } = await tryGit(folder, ["rev-list", "--max-parents=0", "HEAD"]);
  const { stdout } = await tryGit(folder, ["cat-file", "--batch"], { input: edge });
  return stdout.includes(`\nparent ${commit.toLowerCase()}`);
}

/**
 * The repository at the plan's base. A squash merge or a rebase drops a pinned commit. Then HEAD stands in, if it holds
 * just what was measured. It does not stand in for a commit that is known to be only a fetch away.
 */
export async function openBase(
  folder: string,
  { settings, record }: Plan,
  planFile: string,
): Promise<Repository | RepositoryProblem> {
  const repository = await openRepository(folder, settings.base);
  const isDropped = "problem" in repository && ["no-base", "shallow"].includes(repository.problem);
  if (!isDropped || !record || !/^[0-9a-f]{7,64}$/i.test(settings.base)) return repository;
  if (repository.problem === "shallow" && (await isUnfetched(folder, settings.base))) return repository;
  const head = await openRepository(folder, "HEAD");
  if ("problem" in head) return repository;
  const stale = staleInputs(inputsOf(await loadScorerSetup(head, settings, planFile)), record);
  return stale.includes("content") || stale.includes("above") ? { ...repository, headDiffers: true } : head;
}

/** The editable files, the scorer's and those under `depends` that the branch has changed since it left a pinned base. */
export async function leftBehind(scorerSetup: ScorerSetup): Promise<string[]> {
  const { repository, settings, isEditable, isOurs } = scorerSetup;
  const { top, prefix, commit } = repository;
  if (settings.base === "HEAD") return [];
  const differing = (await changedPaths(top, commit, "HEAD")) ?? [];
  if (differing.length === 0) return [];
  // Leaves out files that changed only on the base's side, as when the base is an earlier night's winner.
  const fork = (await tryGit(top, ["merge-base", commit, "HEAD"])).stdout.trim() || commit;
  const since = new Set(fork === commit ? differing : await changedPaths(top, fork, "HEAD"));
  const [scoring, isListed] = [new Set(commandFiles(scorerSetup)), listMatcher(dependsFromTop(repository, settings))];
  return differing
    .filter((path) => since.has(path))
    .map((path) => posix.relative(`/${prefix}`, `/${path}`))
    .filter((path) => !isOurs(path))
    .filter(
      (path) => (!leadsOutside(path) && isEditable(path)) || scoring.has(path) || isListed(posix.join(prefix, path)),
    );
}
