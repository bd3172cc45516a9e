import { copyFileSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { git, tryGit } from "../git/git.js";
import type { Repository } from "../git/repository.js";
import { changeFile } from "../store/write.js";
import { mayBePartial } from "./private-clone.js";
import { removeFolder } from "./work-folder.js";
import type { Workspace } from "./workspace.js";

// How a commit gets from a workspace into the owner's repository, and stays there.

export const AUTHOR = {
  GIT_AUTHOR_NAME: "Holdshort",
  GIT_AUTHOR_EMAIL: "holdshort@localhost",
  GIT_COMMITTER_NAME: "Holdshort",
  GIT_COMMITTER_EMAIL: "holdshort@localhost",
};

/** The old content in a line of `diff-tree`, unless the path is new or was a submodule. */
const OLD_BLOB = /^:1[02]\d{4} \d+ (\w+)/gm;

const packOf = ({ gitDir }: Repository, commit: string) => join(gitDir, "objects/pack", `pack-${commit}`);

/** Points a ref of the owner's at a commit. Another commit that it held is kept beside it, unless `isReplaced`. */
export async function pin({ top }: Repository, ref: string, commit: string, isReplaced = false): Promise<void> {
  const update = (...args: string[]) => ["-c", "core.fsync=reference", "update-ref", ...args];
  if (!isReplaced && (await tryGit(top, update(ref, commit, ""), { env: AUTHOR })).ok) return;
  const held = isReplaced ? "" : (await tryGit(top, ["rev-parse", "--verify", "--quiet", ref])).stdout.trim();
  if (held && held !== commit) await git(top, update(`${ref}-${held.slice(0, 12)}`, held), { env: AUTHOR });
  await git(top, update(ref, commit), { env: AUTHOR });
}

/** A sparse partial clone may lack the old versions of a commit's files, and could then show no diff of it. */
async function lackingIn(workspace: Workspace, parent: string, commit: string): Promise<string[]> {
  if (!mayBePartial(workspace.source)) return [];
  const lacking: string[] = [];
  for (const [, blob = ""] of (await workspace.git(["diff-tree", "-r", parent, commit])).matchAll(OLD_BLOB))
    if (!(await tryGit(workspace.source.top, ["cat-file", "-e", blob])).ok) lacking.push(blob);
  return lacking;
}

/** Copies a commit as one pack. Its `.keep` file holds off `git gc --prune=now` until `protect` has made a ref. */
export async function handOver(
  workspace: Workspace,
  parent: string,
  commit: string,
  protect: () => Promise<unknown>,
): Promise<void> {
  const [scratch, target] = [workspace.scratch(), packOf(workspace.source, commit)];
  const lacking = await lackingIn(workspace, parent, commit);
  const input =
    lacking.length > 0
      ? `${await workspace.git(["rev-list", "--objects", commit, `^${parent}`])}${lacking.join("\n")}\n`
      : `${commit}\n^${parent}\n`;
  try {
    const flags = ["--quiet", ...(lacking.length > 0 ? [] : ["--revs"])];
    const name = (await workspace.git(["pack-objects", ...flags, join(scratch, "pack")], { input })).trim();
    mkdirSync(join(target, ".."), { recursive: true });
    writeFileSync(`${target}.keep`, "");
    // Git sees a pack once it has an index, so that comes last.
    for (const ending of ["pack", "idx"]) {
      copyFileSync(join(scratch, `pack-${name}.${ending}`), `${target}.part`);
      changeFile(`${target}.part`, "r");
      renameSync(`${target}.part`, `${target}.${ending}`);
    }
    await protect();
  } finally {
    for (const ending of ["keep", "part"]) rmSync(`${target}.${ending}`, { force: true });
    await removeFolder(scratch);
  }
}

/** Removes the pack of a commit that no ref leads to any more. */
export function takeBack(source: Repository, commit: string): void {
  for (const ending of ["idx", "pack"]) rmSync(`${packOf(source, commit)}.${ending}`, { force: true });
}
