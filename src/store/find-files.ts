import { type Dirent, lstatSync, readdirSync } from "node:fs";
import { join, posix } from "node:path";
import picomatch from "picomatch";
import { codeOf } from "../core/fault.js";
import { unmarked } from "../formats/literal-marks.js";
import { globBase, isGlob, type Matcher } from "../formats/paths.js";
import { isDirectory } from "./files.js";

interface Found {
  path: string;
  /** A folder that cannot be listed. It stands for all that it may hold. */
  closed?: true;
  isFolder?: true;
}

const isAbsence = (thrown: unknown) => ["ENOENT", "ENOTDIR"].includes(codeOf(thrown) ?? "");

/** True also when the path may not be looked at, so that reading it fails aloud. */
function mayExist(path: string): boolean {
  try {
    return Boolean(lstatSync(path));
  } catch (thrown) {
    return !isAbsence(thrown);
  }
}

function entriesBelow(root: string, folder: string, depth: number): Found[] {
  let entries: Dirent[];
  try {
    entries = readdirSync(join(root, folder), { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  } catch (thrown) {
    return isAbsence(thrown) ? [] : [{ path: folder, closed: true }];
  }
  return entries.flatMap((entry): Found[] => {
    const path = posix.join(folder, entry.name);
    if (!entry.isDirectory() && !(entry.isSymbolicLink() && isDirectory(join(root, path)))) return [{ path }];
    if (entry.name === ".git" || entry.name === "node_modules") return [];
    return [{ path, isFolder: true }, ...(depth > 1 && entry.isDirectory() ? entriesBelow(root, path, depth - 1) : [])];
  });
}

/** The files below a folder, without following links to folders. A folder that cannot be listed stands for its files. */
export const walk = (root: string, folder: string, depth = Number.POSITIVE_INFINITY): Found[] =>
  entriesBelow(root, folder, depth).filter(({ isFolder }) => !isFolder);

/** Matches what a normalised name or glob stands for. Its literal marks match only their own characters. */
export function patternMatcher(pattern: string, dot = true): Matcher {
  const name = unmarked(pattern);
  if (!isGlob(pattern)) return (path) => path === name;
  const { source, flags } = picomatch.makeRe(pattern, { dot });
  const escaped = unmarked(source, (character) => `\\${character}`);
  const glob = new RegExp(escaped, flags);
  return (path) => path === name || glob.test(path);
}

const depthOf = (pattern: string) => (pattern.includes("**") ? Number.POSITIVE_INFINITY : pattern.split("/").length);

/** The paths below `root` that a normalised name or glob stands for. */
export function findFiles(root: string, pattern: string): string[] {
  const name = unmarked(pattern);
  // A name such as `{{name}}.md` only looks like a glob.
  if (globBase(pattern) === pattern) return mayExist(join(root, name)) ? [name] : [];
  const matches = patternMatcher(pattern);
  const found = walk(root, unmarked(globBase(pattern)), depthOf(pattern));
  return found.filter(({ path, closed }) => closed || matches(path)).map(({ path }) => path);
}

/** The folders below `root` that a normalised name or glob stands for. As in a shell, `*` passes over hidden ones. */
export function findFolders(root: string, pattern: string): string[] {
  const base = globBase(pattern);
  if (base === pattern) return isDirectory(join(root, unmarked(pattern))) ? [unmarked(pattern)] : [];
  const matches = patternMatcher(pattern, false);
  const found = entriesBelow(root, unmarked(base), depthOf(pattern) - (base === "." ? 0 : depthOf(base)));
  const folders = found.filter(({ path, closed, isFolder }) => closed || (isFolder && matches(path)));
  return [...new Set(folders.map(({ path }) => path))];
}
