import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, posix, resolve } from "node:path";
import { sha256 } from "../../core/digest.js";
import { quietly } from "../../core/fault.js";
import { type NamedFile, namedFiles } from "../../formats/named-files.js";
import { isWithin, leadsOutside, stationsOf } from "../../formats/paths.js";
import { git } from "../../git/git.js";
import {
  committedText,
  isIgnored,
  listTree,
  objectOf,
  pathOf,
  type Repository,
  type TreeEntry,
} from "../../git/repository.js";
import type { Settings } from "../../plan/settings.js";
import { isFile, isPresent } from "../../store/files.js";

/** A file that the scorer names, and where it was found. */
export interface Script extends NamedFile {
  state:
    | "committed"
    | "uncommitted"
    /** Ignored, shared or nowhere yet: `prepare` or the command itself may make it. */
    | "made"
    | "outside"
    | "absent-outside"
    /** A relative path that climbs out of the repository, where a workspace has nothing. */
    | "unreachable";
  /** Identifies the content of a script that the `repo` folder does not hold. */
  content?: string;
  /** The field that names it. Absent when the scorer does. */
  field?: "build" | "test" | "compare";
}

// Installed tools differ from one machine to the next, and are no part of the plan.
const INSTALLED = /^\/(s?bin|usr\/(local\/)?s?bin|opt\/homebrew|nix\/store)\//;

type Found = Omit<Script, keyof NamedFile> & { link?: string };

function outside({ path, role }: NamedFile): Found | undefined {
  if (INSTALLED.test(path) || role === "guess") return undefined;
  if (!isFile(path)) return role === "program" && !isPresent(path) ? { state: "absent-outside" } : undefined;
  // Git may convert line ends on another machine.
  return { state: "outside", content: sha256(readFileSync(path, "latin1").replaceAll("\r\n", "\n")) };
}

/** The repository at its base, with the plan's settings. */
export interface Base {
  repository: Repository;
  settings: Settings;
  /** What the `repo` folder holds at the base. */
  tree: TreeEntry[];
  /** The path of each entry of `tree`. */
  paths: string[];
}

async function locate(file: NamedFile, { repository, settings, tree, paths }: Base): Promise<Found | undefined> {
  const { path, role } = file;
  if (isAbsolute(path)) return outside(file);
  if (leadsOutside(posix.join(repository.prefix, path)))
    return role === "program" ? { state: "unreachable" } : undefined;
  const above = leadsOutside(path);

  // A path may lead through a submodule or a link, which the tree lists only by its own name.
  const [entry] = above
    ? await listTree(repository.folder, repository.commit, [path])
    : stationsOf(path).flatMap((station) => tree[paths.indexOf(station)] ?? []);
  if (entry) {
    const object = pathOf(entry) === path ? objectOf(entry) : undefined;
    return {
      state: "committed",
      content: above ? object : undefined,
      link: entry.startsWith("120000") ? object : undefined,
    };
  }
  const isInCheckout =
    isFile(resolve(repository.folder, path)) &&
    ![...settings.share, ...settings.hidden].some((shared) => isWithin(path, shared));
  if (isInCheckout && !(await isIgnored(repository.folder, path))) return { state: "uncommitted" };
  return role === "program" ? { state: "made" } : undefined;
}

/** The programs that the named scripts of a package.json run. */
async function taskFiles({ path, tasks = [] }: NamedFile, repository: Repository): Promise<NamedFile[]> {
  const text = await committedText(repository, path);
  const scripts: Record<string, unknown> = { ...quietly(() => JSON.parse(text).scripts) };
  const run = tasks.flatMap((task) => (typeof scripts[task] === "string" ? namedFiles(scripts[task], homedir()) : []));
  const programs = run.filter((file) => file.role === "program" && !leadsOutside(file.path));
  return programs.map((file) => ({ path: posix.join(posix.dirname(path), file.path), role: "task" }));
}

const isSameUse = (a: NamedFile, b: NamedFile) => a.path === b.path && a.role === b.role && a.timed === b.timed;

/** Finds each file that the plan's commands name, without running anything. */
export async function findScripts(base: Base): Promise<Script[]> {
  const { launcher, scorer, holdout } = base.settings;
  const scripts = await scriptsOf([launcher, scorer, holdout], base);
  for (const field of ["build", "test", "compare"] as const)
    for (const script of await scriptsOf([base.settings[field]], base))
      if (!scripts.some((other) => isSameUse(script, other))) scripts.push({ ...script, field });
  return scripts;
}

const RUNNERS = { scorer: "The scorer", build: "The build", test: "The test", compare: "The comparison" };

/** Who runs a script, for a message. */
export const runnerOf = ({ field }: Script): string => RUNNERS[field ?? "scorer"];

async function scriptsOf(commands: readonly (string | undefined)[], base: Base): Promise<Script[]> {
  const scripts: Script[] = [];
  const named = commands.flatMap((command) => namedFiles(command ?? "", homedir()));
  for (const file of named) {
    if (scripts.some((other) => isSameUse(file, other))) continue;
    const found = await locate(file, base);
    if (!found) continue;
    const { link, ...where } = found;
    scripts.push({ ...file, ...where });
    if (where.state === "committed" && file.path.endsWith("package.json"))
      named.push(...(await taskFiles(file, base.repository)));
    // Running a link runs its target.
    const target = link && (await git(base.repository.folder, ["cat-file", "blob", link]));
    if (target)
      named.push({ ...file, path: posix.isAbsolute(target) ? target : posix.join(posix.dirname(file.path), target) });
  }
  return scripts;
}
