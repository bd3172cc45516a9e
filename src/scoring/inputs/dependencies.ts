import { homedir } from "node:os";
import { posix } from "node:path";
import { namedFiles } from "../../formats/named-files.js";
import { globBase, isWithin, leadsOutside, listMatcher, type Matcher } from "../../formats/paths.js";
import { listTree, pathOf, type Repository, type TreeEntry } from "../../git/repository.js";
import type { Settings } from "../../plan/settings.js";
import type { Base, Script } from "./scripts.js";
import { suiteOf } from "./suites.js";

/** Files that pin what gets installed. Stored digests depend on this list: a new name needs a new input. */
const LOCK_FILES = [
  ...["package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "yarn.lock", "bun.lock", "bun.lockb", "deno.lock"],
  ...[
    "uv.lock",
    "poetry.lock",
    "pdm.lock",
    "Pipfile.lock",
    "pylock.toml",
    "pixi.lock",
    "conda-lock.yml",
    "requirements.txt",
  ],
  ...[
    "Cargo.lock",
    "go.mod",
    "go.sum",
    "go.work",
    "go.work.sum",
    "Gemfile.lock",
    "composer.lock",
    "mix.lock",
    "flake.lock",
  ],
  ...[
    "gradle.lockfile",
    "packages.lock.json",
    "Package.resolved",
    "pubspec.lock",
    "Manifest.toml",
    "renv.lock",
    "conan.lock",
  ],
];

export const isLockFile = (path: string): boolean => LOCK_FILES.includes(posix.basename(path));

/** The lock files in a folder and in each above it. */
function locksOver(folder: string): string[] {
  const here = LOCK_FILES.map((name) => posix.join(folder, name));
  return folder === "." ? here : [...here, ...locksOver(posix.dirname(folder))];
}

/** The entries of `depends`, from the top of the checkout. */
export const dependsFromTop = ({ prefix }: Repository, { depends = [] }: Pick<Settings, "depends">): string[] =>
  depends.map((entry) => {
    const path = entry.startsWith("!") ? `!${posix.join(prefix, entry.slice(1))}` : posix.join(prefix, entry);
    return path.replace(/(?<=.)\/$/, "");
  });

/** What counts outside `repo`, with paths from the top: the lock files above it, and what `depends` names there. */
export async function listAbove(repository: Repository, settings: Settings): Promise<TreeEntry[]> {
  const { top, prefix, commit } = repository;
  if (prefix === "") return [];
  const depends = dependsFromTop(repository, settings);
  const folders = depends.filter((entry) => !entry.startsWith("!") && !leadsOutside(entry)).map(globBase);
  const outside = folders.filter((folder) => !folder.startsWith(prefix));
  const locks = new Set([posix.dirname(prefix), ...outside].map(posix.normalize).flatMap(locksOver));
  const isNamed = listMatcher(depends);
  const entries = await listTree(top, commit, [...locks, ...outside]);
  const isIgnored = listMatcher(
    dependsFromTop(repository, { depends: settings.ignore.filter((entry) => entry.includes("../")) }),
  );
  const counts = (path: string) => !path.startsWith(prefix) && !isIgnored(path) && (locks.has(path) || isNamed(path));
  return entries.filter((entry) => counts(pathOf(entry)));
}

/** The files that the plan's commands run by name, or that their runners would find. */
export function commandFiles({ settings, scripts, paths }: Base & { scripts: Script[] }): string[] {
  const suites = [settings.scorer, settings.holdout, settings.test].flatMap(
    (command) => (command && suiteOf(command, paths)?.files) || [],
  );
  return [...scripts.map(({ path }) => path), ...suites];
}

/** Whether a path in `repo` can affect the score. With no `depends`, any can. */
export function dependsMatcher(scorerSetup: Base & { scripts: Script[]; isEditable: Matcher }): Matcher {
  const { repository, settings, isEditable, paths } = scorerSetup;
  if (!settings.depends?.length) return () => true;
  const isListed = listMatcher(dependsFromTop(repository, settings));
  const prepared = namedFiles(settings.prepare ?? "", homedir()).map(({ path }) => path);
  const named = new Set([...commandFiles(scorerSetup), ...prepared]);
  const counts = (path: string) => isEditable(path) || named.has(path) || isListed(repository.prefix + path);
  // Another package's lock file pins nothing that is run.
  const locks = paths.filter(isLockFile);
  const pinning = locks.filter((lock) => paths.some((path) => isWithin(path, posix.dirname(lock)) && counts(path)));
  return (path) => counts(path) || pinning.includes(path);
}
