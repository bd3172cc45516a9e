import type { Repository, RepositoryProblem } from "../git/repository.js";
import { changedPaths, openRepository } from "../git/repository.js";
import type { Plan } from "../plan/plan.js";
import { commandFiles } from "../scoring/dependencies.js";
import type { ScorerSetup } from "../scoring/scorer-setup.js";
import { inputsOf, loadScorerSetup, staleInputs } from "../scoring/scorer-setup.js";

/**
 * The repository at the plan's base. A squash merge or a rebase drops a pinned commit, and a shallow clone lacks it.
 * Then HEAD stands in, if it holds just what was measured.
 */
export async function openBase(
  folder: string,
  { settings, record }: Plan,
  planFile: string,
): Promise<Repository | RepositoryProblem> {
  const repository = await openRepository(folder, settings.base);
  const isDropped = "problem" in repository && ["no-base", "shallow"].includes(repository.problem);
  if (!isDropped || !record || !/^[0-9a-f]{7,64}$/i.test(settings.base)) return repository;
  const head = await openRepository(folder, "HEAD");
  if ("problem" in head) return repository;
  const stale = staleInputs(inputsOf(await loadScorerSetup(head, settings, planFile)), record);
  return stale.includes("content") || stale.includes("above") ? { ...repository, headDiffers: true } : head;
}

/** The editable and the scorer's files that HEAD has otherwise than a pinned base. */
export async function leftBehind(scorerSetup: ScorerSetup): Promise<string[]> {
  const { repository, settings, isEditable } = scorerSetup;
  if (settings.base === "HEAD") return [];
  const changed = (await changedPaths(repository.folder, repository.commit, "HEAD")) ?? [];
  const scoring = new Set(changed.length > 0 ? commandFiles(scorerSetup) : []);
  return changed.filter((path) => isEditable(path) || scoring.has(path));
}
