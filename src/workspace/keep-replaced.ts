import { join } from "node:path";
import { tryGit } from "../git/git.js";
import { mayBePartial } from "./private-clone.js";
import type { Workspace } from "./workspace.js";

/** The old content in a line of `diff-tree`, unless the path is new or was a submodule. */
const OLD_BLOB = /^:1[02]\d{4} \d+ (\w+)/gm;

/**
 * Gives the owner's store the files that a commit replaced. A sparse partial clone never had those outside its
 * checkout, and without them no diff of the commit can be shown there. They come from the workspace, with no download.
 */
export async function keepReplaced(workspace: Workspace, parent: string, commit: string): Promise<void> {
  const { source } = workspace;
  if (!mayBePartial(source)) return;
  const lacking: string[] = [];
  for (const [, blob = ""] of (await workspace.git(["diff-tree", "-r", parent, commit])).matchAll(OLD_BLOB))
    if (!(await tryGit(source.top, ["cat-file", "-e", blob])).ok) lacking.push(blob);
  if (lacking.length === 0) return;
  const store = join(source.gitDir, "objects");
  const ours = (await workspace.git(["rev-parse", "--git-path", "objects"])).trim();
  await workspace.git(["pack-objects", "--quiet", join(store, "pack/pack")], {
    // The pack is begun in the main store, and could not be moved from another disk. Quotes allow a `:` in the path.
    env: { GIT_OBJECT_DIRECTORY: store, GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(ours) },
    input: `${lacking.join("\n")}\n`,
  });
}
