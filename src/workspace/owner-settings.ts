import { appendFileSync, cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { git, records, tryGit } from "../git/git.js";
import type { Repository } from "../git/repository.js";
import { isFile } from "../store/files.js";

/** These decide which bytes a checkout has, and which files git passes over. None of them runs a program. */
const SETTINGS = "^core\\.(autocrlf|eol|safecrlf|attributesfile|excludesfile)$";
const RULES = ["info/exclude", "info/attributes"];
const TAGS = "packed-refs";

/** The files that `borrowSettings` may add to a git folder. */
export const BORROWED_FILES = [...RULES, TAGS];

/** Gives a new clone the owner's line-end settings, ignore rules and tags. */
export async function borrowSettings({ top, gitDir }: Repository, target: string): Promise<void> {
  const own = join(target, ".git");
  const [settings, tags] = await Promise.all([
    tryGit(top, ["config", "-z", "--get-regexp", SETTINGS]),
    git(top, ["for-each-ref", "--format=%(objectname) %(refname)", "refs/tags"]),
  ]);
  // A split index is in two files, and we copy only one. With `ignoreStat`, a checkout would pass over edited files.
  appendFileSync(join(own, "config"), "[core]\n\tsplitIndex = false\n\tignoreStat = false\n");
  // Git lists the global value first, so the repository's own is set last.
  for (const [key = "", value = "true"] of records(settings.stdout).map((record) => record.split("\n")))
    await git(target, ["config", key, value]);
  for (const name of RULES.filter((rules) => isFile(join(gitDir, rules))))
    cpSync(join(gitDir, name), join(own, name), { dereference: true });
  if (tags) writeFileSync(join(own, TAGS), tags);
}
