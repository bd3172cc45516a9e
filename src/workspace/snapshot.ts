import { readlinkSync } from "node:fs";
import { join, posix } from "node:path";
import { leadsOutside } from "../formats/paths.js";
import { git, records } from "../git/git.js";
import { keepReplaced } from "./keep-replaced.js";
import type { Workspace } from "./workspace.js";

/** A path that differs from the commit that the workspace was reset to. */
export interface Change {
  /** From the top of the checkout. */
  path: string;
  added: boolean;
}

/** The files that differ from the commit. A commit, stash or index flag that was made in the workspace hides none. */
export async function changesIn(workspace: Workspace, untracked: "all" | "normal" = "all"): Promise<Change[]> {
  const flags = ["--porcelain", "-z", "--no-renames", "--ignore-submodules=untracked"];
  // With a refreshed index, the next reset would miss a file whose permissions alone were changed.
  const status = await workspace.git(["--no-optional-locks", "status", ...flags, `--untracked-files=${untracked}`]);
  const changes = records(status).map((record) => ({ path: record.slice(3), added: record.startsWith("??") }));
  return changes.filter(({ path }) => !workspace.isFixture(path));
}

/** The files that differ between two commits, from the `repo` folder. */
export async function changedFiles(workspace: Workspace, from: string, to: string): Promise<string[]> {
  const listed = await workspace.git(["diff-tree", "-r", "-z", "--name-only", from, to]);
  return records(listed).map((path) => path.slice(workspace.source.prefix.length));
}

/** Whether the path is a link whose target is not plainly inside the checkout. */
export function isLinkToOutside(top: string, path: string): boolean {
  let target: string;
  try {
    target = readlinkSync(join(top, path));
  } catch {
    return false;
  }
  // In `name/..`, the name may itself be a link, so the target could be anywhere.
  const climbsAfterName = /(^|\/)(?!\.\.?\/)[^/]+\/+(\.\/+)*\.\.(\/|$)/.test(target);
  const reached = posix.join(posix.dirname(path), target);
  return posix.isAbsolute(target) || climbsAfterName || leadsOutside(reached) || /(^|\/)\.git(\/|$)/.test(reached);
}

export const AUTHOR = {
  GIT_AUTHOR_NAME: "Holdshort",
  GIT_AUTHOR_EMAIL: "holdshort@localhost",
  GIT_COMMITTER_NAME: "Holdshort",
  GIT_COMMITTER_EMAIL: "holdshort@localhost",
};
const DURABLE = ["-c", "core.fsync=objects,reference"];

/** Commits these paths on top of `parent`. The commit lasts only as long as the workspace. */
export async function commitPaths(
  workspace: Workspace,
  parent: string,
  paths: readonly string[],
  message: string,
  more: NodeJS.ProcessEnv = {},
): Promise<string> {
  const env = { ...AUTHOR, ...more };
  const input = paths.map((path) => `${path}\0`).join("");
  const tree = await workspace.withIndexCopy(async (index) => {
    const options = { env: { ...env, GIT_INDEX_FILE: index } };
    const flags = ["--add", "--remove", "--replace", "-z", "--stdin"];
    await workspace.git([...DURABLE, "update-index", ...flags], { ...options, input });
    return workspace.git([...DURABLE, "write-tree", "--missing-ok"], options);
  });
  const args = ["commit-tree", "--no-gpg-sign", "-p", parent, "-m", message, tree.trim()];
  return (await workspace.git([...DURABLE, ...args], { env })).trim();
}

/** Commits these paths into the owner's object store, and keeps the commit there under `ref`, if one is given. */
export async function keepCommit(
  workspace: Workspace,
  parent: string,
  paths: readonly string[],
  ref: string | undefined,
  message: string,
): Promise<string> {
  const store = { GIT_OBJECT_DIRECTORY: join(workspace.source.gitDir, "objects") };
  const commit = await commitPaths(workspace, parent, paths, message, store);
  await keepReplaced(workspace, parent, commit);
  if (ref) await git(workspace.source.top, [...DURABLE, "update-ref", ref, commit], { env: AUTHOR });
  return commit;
}

/** The patch between two commits. Attributes cannot hide it as binary, and no program of the user's runs. */
export const patchBetween = (folder: string, from: string, to: string): Promise<string> =>
  git(folder, [
    "-c",
    "core.quotePath=false",
    "diff-tree",
    "-p",
    "--text",
    "--no-ext-diff",
    "--no-textconv",
    "--no-color",
    from,
    to,
  ]);

/** Writes these changes as a patch that `git apply` takes, and gives its path. It lasts as long as the workspace. */
export async function writePatch(workspace: Workspace, parent: string, paths: readonly string[]): Promise<string> {
  const patch = join(workspace.scratch(), "patch");
  const commit = await commitPaths(workspace, parent, paths, "Patch");
  const flags = ["-p", "--binary", "--no-ext-diff", "--no-textconv", `--output=${patch}`];
  await workspace.git(["diff-tree", ...flags, parent, commit]);
  return patch;
}
