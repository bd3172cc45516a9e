import { some } from "../../core/wording.js";
import { records } from "../../git/git.js";
import type { ScoringWorkspace } from "../../scoring/run/scoring-workspace.js";
import { applyPatch } from "../../workspace/apply-patch.js";
import { AUTHOR } from "../../workspace/hand-over.js";
import { commitPaths, keepCommit } from "../../workspace/snapshot.js";
import type { Workspace } from "../../workspace/workspace.js";
import { ALREADY_THERE } from "../ledger/replays.js";
import type { Place } from "../ports.js";
import { sortChanges } from "./changes.js";

/** Merges the commits' changes into the workspace's files. It says why, if they do not go in cleanly. */
function pick(workspace: Workspace, commits: readonly string[]): Promise<string | undefined> {
  return workspace.withIndexCopy(async (index) => {
    const git = (...args: string[]) => workspace.git(args, { env: { ...AUTHOR, GIT_INDEX_FILE: index } });
    for (const commit of commits) {
      if (!(await git("rev-list", "--ignore-missing", "--no-walk", commit)))
        return `Its commit, ${commit.slice(0, 12)}, is not in this repository.`;
      const clashes = await git("cherry-pick", "--no-commit", commit).then(
        () => [],
        async (thrown) => {
          const paths = records(await git("diff", "-z", "--name-only", "--diff-filter=U"));
          return paths.length > 0 ? paths : Promise.reject(thrown);
        },
      );
      if (clashes.length > 0) return `It does not apply cleanly to ${some(clashes)}.`;
    }
    return undefined;
  });
}

/** Makes the changes of these commits again on another, as one commit. Text is the reason why it cannot. */
export async function replayOn(
  scoring: ScoringWorkspace,
  commits: readonly string[],
  { parent, ref, message }: Omit<Place, "ref"> & Partial<Place>,
): Promise<{ commit: string; tree: string } | string> {
  const { workspace } = scoring;
  await scoring.reset(parent);
  const why = await pick(workspace, commits);
  if (why) return why;
  const { paths, dropped, offence } = await sortChanges(scoring, async () => () => false);
  if (offence || dropped.length > 0) return offence ?? `It adds what is not editable: ${some(dropped)}.`;
  if (paths.length === 0) return ALREADY_THERE;
  const commit = await keepCommit(workspace, parent, paths, ref, message);
  return { commit, tree: (await workspace.git(["rev-parse", `${commit}^{tree}`])).trim() };
}

/** Makes a commit of a patch file. It stays in the workspace, so nothing is recorded. */
export async function applyOn(
  scoring: ScoringWorkspace,
  patch: string,
  parent: string,
): Promise<{ commit: string } | string> {
  await scoring.reset(parent);
  const why = await applyPatch(scoring.workspace, patch);
  if (why) return `It could not be copied: ${why}`;
  const { paths, offence } = await sortChanges(scoring, async () => () => false);
  return offence ?? { commit: await commitPaths(scoring.workspace, parent, paths, "Try") };
}
