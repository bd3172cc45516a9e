import { readlinkSync } from "node:fs";
import { join, posix } from "node:path";
import { masked } from "../exec/secrets.js";
import { leadsOutside } from "../formats/paths.js";
import { git, records } from "../git/git.js";
import { AUTHOR, handOver, pin, takeBack } from "./hand-over.js";
import type { Workspace } from "./workspace.js";

/** A path that differs from the commit that the workspace was reset to. */
export interface Change {
  /** From the top of the checkout. */
  path: string;
  added: boolean;
  /** It is new, and git ignores it. A folder that is ignored whole is one change. */
  isIgnored: boolean;
}

/** The files that differ from the commit. A commit, stash or index flag that was made in the workspace hides none. */
export async function changesIn(
  workspace: Workspace,
  {
    untracked = "all",
    ignored = "no",
  }: { untracked?: "all" | "normal"; ignored?: "no" | "matching" | "traditional" } = {},
): Promise<Change[]> {
  const flags = ["--porcelain", "-z", "--no-renames", "--ignore-submodules=untracked", `--ignored=${ignored}`];
  // With a refreshed index, the next reset would miss a file whose permissions alone were changed.
  const status = await workspace.git(["--no-optional-locks", "status", ...flags, `--untracked-files=${untracked}`]);
  const changes = records(status).map((record) => ({
    path: record.slice(3),
    added: /^[?!]/.test(record),
    isIgnored: record.startsWith("!"),
  }));
  return changes.filter(({ path }) => !workspace.isFixture(path.replace(/\/$/, "")));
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

const listed = (paths: readonly string[]) => paths.map((path) => `${path}\0`).join("");

/** Makes a commit of what `fill` puts in a copy of our index. It lasts only as long as the workspace. */
async function commitIndex(
  workspace: Workspace,
  parent: string | undefined,
  message: string,
  fill: (run: (args: string[], input?: string) => Promise<string>) => Promise<unknown>,
): Promise<string> {
  const tree = await workspace.withIndexCopy(async (index) => {
    const run = (args: string[], input?: string) => workspace.git(args, { env: { GIT_INDEX_FILE: index }, input });
    await fill(run);
    return run(["write-tree", "--missing-ok"]);
  });
  const args = ["commit-tree", "--no-gpg-sign", ...(parent ? ["-p", parent] : []), "-m", message, tree.trim()];
  return (await workspace.git(args, { env: AUTHOR })).trim();
}

/** Commits these paths on top of `parent`. */
export const commitPaths = (workspace: Workspace, parent: string, paths: readonly string[], message: string) =>
  commitIndex(workspace, parent, message, (run) =>
    run(["update-index", "--add", "--remove", "--replace", "-z", "--stdin"], listed(paths)),
  );

/** A commit's files, less these, as a new commit. */
export const commitWithout = (
  workspace: Workspace,
  commit: string,
  paths: readonly string[],
  { parent, message }: { parent?: string; message: string },
): Promise<string> =>
  commitIndex(workspace, parent, message, async (run) => {
    await run(["read-tree", commit]);
    await run(["update-index", "--force-remove", "-z", "--stdin"], listed(paths));
  });

/** Commits these paths into the owner's object store, and keeps the commit there under `ref`, if one is given. */
export async function keepCommit(
  workspace: Workspace,
  parent: string,
  paths: readonly string[],
  ref: string | undefined,
  message: string,
): Promise<string> {
  const keep = async () => {
    const commit = await commitPaths(workspace, parent, paths, message);
    await handOver(workspace, parent, commit, async () => ref && pin(workspace.source, ref, commit));
    return commit;
  };
  // Git does not store again what the owner already has, and the owner's `git gc` may take that away meanwhile.
  return keep().catch(keep);
}

/** Puts in a kept commit's place one that lacks these files, and takes them out of the owner's repository. */
export async function shedFiles(
  workspace: Workspace,
  commit: string,
  paths: readonly string[],
  { ref, ...place }: { parent: string; ref: string; message: string },
): Promise<string> {
  const slim = await commitWithout(workspace, commit, paths, place);
  await handOver(workspace, place.parent, slim, () => pin(workspace.source, ref, slim, true));
  takeBack(workspace.source, commit);
  return slim;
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
  ]).then(masked);

/** Writes these changes as a patch that `git apply` takes, and gives its path. It lasts as long as the workspace. */
export async function writePatch(workspace: Workspace, parent: string, paths: readonly string[]): Promise<string> {
  const patch = join(workspace.scratch(), "patch");
  const commit = await commitPaths(workspace, parent, paths, "Patch");
  const flags = ["-p", "--binary", "--no-ext-diff", "--no-textconv", `--output=${patch}`];
  await workspace.git(["diff-tree", ...flags, parent, commit]);
  return patch;
}
