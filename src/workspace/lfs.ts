import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { git, records, tryGit } from "../git/git.js";
import type { Repository } from "../git/repository.js";

const SETTINGS = "^(filter\\.lfs\\..*|lfs\\.(storage|fetchinclude|fetchexclude))$";

/** Lets a clone read the Git LFS files of `source`. Without this, a scorer would take their pointers for the data. */
export async function borrowLfs({ top, gitDir }: Repository, target: string): Promise<void> {
  if (!existsSync(join(gitDir, "lfs")) && !/lfs/i.test(readFileSync(join(gitDir, "config"), "utf8"))) return;
  const listed = await tryGit(top, ["config", "-z", "--get-regexp", SETTINGS]);
  const owners = new Map(records(listed.stdout).map((record) => record.split("\n", 2) as [string, string | undefined]));
  const settings = new Map([["lfs.storage", resolve(gitDir, owners.get("lfs.storage") ?? "lfs")]]);
  for (const [key, value = "true"] of owners) {
    if (key.startsWith("filter.")) settings.set(key, value.replace(" --skip", ""));
    // An owner who fetches only some files gets those here too, and nothing is downloaded.
    if (key.startsWith("lfs.fetch") || value.includes(" --skip"))
      settings.set("lfs.skipdownloaderrors", "true").set("lfs.url", pathToFileURL(top).href);
  }
  for (const setting of settings) await git(target, ["config", ...setting]);
}
