import { resolve } from "node:path";
import { environmentFault } from "../core/fault.js";
import { isDirectory, isInside, resolvePath } from "../store/files.js";
import { git, records, tryGit } from "./git.js";

/** A folder of a git checkout, at one commit. */
export interface Repository {
  /** The folder itself. */
  folder: string;
  /** The top of its checkout. */
  top: string;
  /** From the top to the folder: empty, or ending in `/`. */
  prefix: string;
  /** The git folder that all its worktrees share. */
  gitDir: string;
  commit: string;
}

export type RepositoryProblem = (
  | { problem: "no-folder" | "no-repository" | "no-commit" | "no-base" | "shallow" }
  | { problem: "refused"; detail: string }
) & {
  /** HEAD was tried in place of a pinned base that is gone, and has other content. */
  headDiffers?: true;
};

export async function openRepository(folder: string, base: string): Promise<Repository | RepositoryProblem> {
  if (!isDirectory(folder)) return { problem: "no-folder" };
  const places = ["--show-toplevel", "--show-prefix", "--path-format=absolute", "--git-common-dir"];
  const revision = ["--verify", "--quiet", "--end-of-options", `${base}^{commit}`];
  const run = await tryGit(folder, ["rev-parse", ...places, "--is-shallow-repository", ...revision], { quick: true });
  const [top, prefix = "", gitDir, shallow, commit = ""] = run.stdout.split("\n");
  // `rev-parse` prints back a flag that it does not know.
  if (gitDir === "--path-format=absolute")
    throw environmentFault("The git on PATH is older than 2.31.", "Install git 2.31 or later.");
  if (!top || !gitDir) {
    const none = /not a git repository|must be run in a work tree/i.test(run.stderr);
    return none ? { problem: "no-repository" } : { problem: "refused", detail: run.stderr };
  }
  if (run.ok && /^[0-9a-f]+$/.test(commit)) return { folder: resolve(top, prefix), top, prefix, gitDir, commit };
  // A fresh clone has only its own branch; the others are there under the remote's name.
  const remote =
    /^[\w-][\w./-]*$/.test(base) && !/^(HEAD$|refs\/|origin\/)/.test(base)
      ? await openRepository(folder, `refs/remotes/origin/${base}`)
      : undefined;
  if (remote && !("problem" in remote)) return remote;
  if (shallow === "true") return { problem: "shallow" };
  const head = await tryGit(folder, ["rev-parse", "--verify", "--quiet", "HEAD"]);
  return { problem: head.ok ? "no-base" : "no-commit" };
}

/** An entry of `git ls-tree`: mode, type and object id, a tab, and the path. Kept as text, since there may be 100,000. */
export type TreeEntry = string;

export const pathOf = (entry: TreeEntry): string => entry.slice(entry.indexOf("\t") + 1);
export const objectOf = (entry: TreeEntry): string => entry.slice(0, entry.indexOf("\t")).split(" ")[2] ?? "";
export const isSubmodule = (entry: TreeEntry): boolean => entry.startsWith("160000");

/** Arguments for git that name paths, none of which is read as a pattern or a flag. */
const onPaths = (args: readonly string[], paths: readonly string[]) => ["--literal-pathspecs", ...args, "--", ...paths];

/** A file's text at the commit. It is empty when the commit has no such file. */
export async function committedText({ folder, commit }: Repository, path: string): Promise<string> {
  return (await tryGit(folder, ["cat-file", "blob", `${commit}:./${path}`])).stdout;
}

/** All that the commit holds below a folder, with paths relative to it. */
export async function listTree(folder: string, commit: string, paths: readonly string[] = []): Promise<TreeEntry[]> {
  return records(await git(folder, onPaths(["ls-tree", "-r", "-z", commit], paths), { quick: true }));
}

/** The paths below a folder that differ between two commits. Undefined when this clone lacks one of them. */
export async function changedPaths(folder: string, from: string, to: string): Promise<string[] | undefined> {
  const run = await tryGit(folder, ["diff-tree", "-r", "-z", "--name-only", "--relative", from, to, "--"]);
  return run.ok ? records(run.stdout) : undefined;
}

/** The changed and untracked files below `paths`, relative to the top of the checkout. */
export async function uncommittedPaths(folder: string, paths: readonly string[]): Promise<string[]> {
  if (paths.length === 0) return [];
  const flags = ["--porcelain", "-z", "--no-renames", "--untracked-files=all", "--ignore-submodules=all"];
  const run = await tryGit(folder, onPaths(["status", ...flags], paths));
  return records(run.stdout).map((record) => record.slice(3));
}

export async function isIgnored(folder: string, path: string): Promise<boolean> {
  return (await tryGit(folder, ["check-ignore", "--quiet", "--", path])).ok;
}

/** Untracked paths, ignored ones included. A folder with no tracked file is one entry. */
export async function untrackedPaths(folder: string, paths: readonly string[] = []): Promise<string[]> {
  const listed = await git(folder, onPaths(["ls-files", "-z", "--others", "--directory"], paths));
  return records(listed).map((path) => path.replace(/\/$/, ""));
}

/** Which of these paths exist in the commit or in one of its ancestors. */
export async function everCommitted({ folder, top, commit }: Repository, paths: readonly string[]): Promise<string[]> {
  const found: string[] = [];
  for (const path of paths) {
    const absolute = resolvePath(folder, path);
    if (!isInside(absolute, top)) continue;
    const run = await tryGit(folder, onPaths(["rev-list", "-1", "--full-history", commit], [absolute]));
    if (run.stdout !== "") found.push(path);
  }
  return found;
}

/** The tracked files below a folder that match a glob, and whether a sparse checkout leaves each out. */
export async function trackedFiles(folder: string, glob: string): Promise<{ path: string; isSparse: boolean }[]> {
  const listed = await tryGit(folder, ["ls-files", "-z", "-t", "--", `:(glob)${glob}`], { quick: true });
  return records(listed.stdout).map((record) => ({ path: record.slice(2), isSparse: record.startsWith("S") }));
}
