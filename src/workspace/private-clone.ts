import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { environmentFault } from "../core/fault.js";
import { some } from "../core/wording.js";
import { git, records, tryGit } from "../git/git.js";
import { isSubmodule, listTree, objectOf, openRepository, pathOf, type Repository } from "../git/repository.js";
import { borrowFilters } from "./filters.js";
import { borrowLfs } from "./lfs.js";
import { borrowSettings } from "./owner-settings.js";

/** In our own clones git may refresh its index, and fetch what a partial clone lacks. */
export const OURS = { env: { GIT_OPTIONAL_LOCKS: "1", GIT_NO_LAZY_FETCH: "0" } };

export const mayBePartial = ({ gitDir }: Repository): boolean =>
  /promisor|partialclone/i.test(readFileSync(join(gitDir, "config"), "utf8"));

/** Lets the clone fetch from the remote of a partial clone, so that nothing is downloaded into the owner's. */
async function borrowPromisor(source: Repository, target: string): Promise<boolean> {
  if (!mayBePartial(source)) return false;
  const settings = await tryGit(source.top, [
    "config",
    "-z",
    "--get-regexp",
    "^remote\\..*\\.(url|promisor|partialclonefilter)$",
  ]);
  for (const setting of records(settings.stdout)) await git(target, ["config", ...setting.split("\n")]);
  return true;
}

/** A repository with no branches of its own that reads the objects of `source`. */
async function initClone(source: Repository, target: string): Promise<void> {
  mkdirSync(target, { recursive: true });
  const format = `--object-format=${source.commit.length > 40 ? "sha256" : "sha1"}`;
  // Refs are copied here as plain files. Unlike `--ref-format`, the variable is no error to a git before reftable.
  await git(target, ["init", "--quiet", "--template=", format], { env: { GIT_DEFAULT_REF_FORMAT: "files" } });
  mkdirSync(join(target, ".git/objects/info"), { recursive: true });
  writeFileSync(join(target, ".git/objects/info/alternates"), `${join(source.gitDir, "objects")}\n`);
  if (existsSync(join(source.gitDir, "shallow")))
    copyFileSync(join(source.gitDir, "shallow"), join(target, ".git/shallow"));
  await borrowSettings(source, target);
  await borrowLfs(source, target);
  await borrowFilters(source, target);
}

export interface Submodules {
  /** The folders that were filled, each with its commit. */
  filled: Map<string, string>;
  /** The paths of those that the owner has no copy of. */
  missing: string[];
}

/** Checks the commit out at `target`, with its submodules filled from the owner's copies. */
export async function privateClone(source: Repository, target: string): Promise<Submodules> {
  await initClone(source, target);
  const partial = await borrowPromisor(source, target);
  const checkout = await tryGit(
    target,
    ["-c", "checkout.workers=0", "checkout", "--quiet", "--force", "--detach", source.commit],
    OURS,
  );
  // A checkout from a partial clone can exit 0 with a file missing.
  const absent = partial || checkout.stderr ? records(await git(target, ["ls-files", "-z", "--deleted"])) : [];
  if (!checkout.ok || absent.length > 0) {
    const what = `The base could not be checked out whole${absent.length > 0 ? ` (${some(absent)})` : ""}`;
    const fix = partial
      ? `This is a partial clone. Make its remote reachable, or fetch the files once: \`git archive ${source.commit} >/dev/null\`.`
      : /git.lfs/i.test(checkout.stderr)
        ? `Install Git LFS, and fetch its files once: \`git lfs fetch origin ${source.commit}\`.`
        : "Mend what git reports, then try again.";
    throw environmentFault(`${what}:\n${checkout.stderr}`, fix);
  }

  const submodules: Submodules = { filled: new Map(), missing: [] };
  if (!existsSync(join(target, ".gitmodules"))) return submodules;
  for (const entry of (await listTree(target, source.commit)).filter(isSubmodule)) {
    const path = pathOf(entry);
    const copy = await openRepository(join(source.top, path), objectOf(entry));
    if ("problem" in copy || copy.prefix !== "") {
      submodules.missing.push(path);
      continue;
    }
    const inner = await privateClone(copy, join(target, path));
    submodules.filled = new Map([...submodules.filled, [join(target, path), copy.commit], ...inner.filled]);
    submodules.missing.push(...inner.missing.map((name) => `${path}/${name}`));
  }
  return submodules;
}
