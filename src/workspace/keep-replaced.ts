import { join } from "node:path";
import { tryGit } from "../git/git.js";
import { mayBePartial } from "./private-clone.js";
import type { Workspace } from "./workspace.js";

/** The old content in a line of `diff-tree`, unless the path is new or was a submodule. */
const OLD_BLOB = /^:1[02]\d{4} \d+ (\w+)/gm;

/**
 * Copies the old versions of a commit's files from the workspace to the owner's object store. A sparse partial clone
 * may lack them, and could then show no diff of the commit.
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
    // Git starts a pack in its object directory, and cannot move it across disks. Quotes allow a `:` in the path.
    env: { GIT_OBJECT_DIRECTORY: store, GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(ours) },
    input: `${lacking.join("\n")}\n`,
  });
}
