import { readFileSync } from "node:fs";
import { join } from "node:path";
import { shellWord } from "../core/format-command.js";
import { git, records, tryGit } from "../git/git.js";
import type { Repository } from "../git/repository.js";

const COMMANDS = "^filter\\..*\\.(clean|smudge|process)$";

/** Gives a clone the filters that the owner's repository sets, such as git-crypt's, so that it commits nothing in the clear. */
export async function borrowFilters({ top, gitDir }: Repository, target: string): Promise<void> {
  if (!/^\s*\[(filter|include)/im.test(readFileSync(join(gitDir, "config"), "utf8"))) return;
  const listed = await tryGit(top, ["config", "-z", "--local", "--includes", "--get-regexp", COMMANDS]);
  // They run in the owner's checkout, which has their keys, and scripts that no worker could have changed.
  const there = `cd ${shellWord(top).replaceAll("%", "%%")} || exit; unset GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE; `;
  const settings = new Map<string, string>();
  for (const record of records(listed.stdout)) {
    const [, name = "", kind, command] = /^filter\.(.*)\.(\w+)\n([\s\S]+)/.exec(record) ?? [];
    if (!command || name === "lfs") continue;
    // Git goes on without a filter that fails, unless it is required. A required one needs both directions.
    for (const [key, value] of Object.entries({ clean: "cat", smudge: "cat", required: "true" }))
      if (!settings.has(`${name}.${key}`)) settings.set(`${name}.${key}`, value);
    settings.set(`${name}.${kind}`, there + command);
  }
  for (const [key, value] of settings) await git(target, ["config", `filter.${key}`, value]);
}
