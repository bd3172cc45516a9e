import { mkdirSync, readFileSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { sha256 } from "../core/digest.js";
import { quietly } from "../core/fault.js";
import { gitTopOf, isFile, relativePath } from "./files.js";

/** The checkout's own git folder. In a worktree, `.git` is a file that names it. */
function gitFolderOf(top: string): string {
  const path = join(top, ".git");
  return isFile(path) ? resolve(top, readFileSync(path, "utf8").replace("gitdir:", "").trim()) : path;
}

/**
 * Where a run keeps its lock and its other passing files, and a name for that ledger. In the git folder, no
 * `git add -A` commits them and no `git stash -u` removes them. With none that can be written, it is the ledger's folder.
 */
export function runFolderOf(ledger: string): { folder: string; name: string } {
  const own = realpathSync(dirname(ledger));
  const top = gitTopOf(own);
  const inGit = top && join(gitFolderOf(top), "holdshort");
  const isMade = inGit && quietly(() => mkdirSync(inGit, { recursive: true }) ?? true);
  return {
    folder: isMade ? inGit : own,
    name: sha256(relativePath(isMade && top ? top : own, join(own, basename(ledger)))).slice(0, 8),
  };
}
