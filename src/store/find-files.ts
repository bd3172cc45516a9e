import { type Dirent, lstatSync, readdirSync } from "node:fs";
import { join, posix } from "node:path";
import picomatch from "picomatch";
import { codeOf } from "../core/fault.js";
import { globBase, isGlob } from "../formats/paths.js";
import { isDirectory } from "./files.js";

const isAbsence = (thrown: unknown) => ["ENOENT", "ENOTDIR"].includes(codeOf(thrown) ?? "");

/** True also when the path may not be looked at, so that reading it fails aloud. */
function mayExist(path: string): boolean {
  try {
    return Boolean(lstatSync(path));
  } catch (thrown) {
    return !isAbsence(thrown);
  }
}

/** The files below a folder, without following links to folders. A folder that cannot be listed stands for its files. */
export function walk(
  root: string,
  folder: string,
  depth = Number.POSITIVE_INFINITY,
): { path: string; closed?: true }[] {
  let entries: Dirent[];
  try {
    entries = readdirSync(join(root, folder), { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  } catch (thrown) {
    return isAbsence(thrown) ? [] : [{ path: folder, closed: true }];
  }
  return entries.flatMap((entry) => {
    const path = posix.join(folder, entry.name);
    if (!entry.isDirectory()) return entry.isSymbolicLink() && isDirectory(join(root, path)) ? [] : [{ path }];
    return depth > 1 && entry.name !== ".git" && entry.name !== "node_modules" ? walk(root, path, depth - 1) : [];
  });
}

/** The paths below `root` that a normalised name or glob stands for. */
export function findFiles(root: string, pattern: string): string[] {
  if (!isGlob(pattern)) return mayExist(join(root, pattern)) ? [pattern] : [];

  const matches = picomatch(pattern, { dot: true });
  const found = walk(root, globBase(pattern), pattern.includes("**") ? undefined : pattern.split("/").length);
  return found.filter(({ path, closed }) => closed || path === pattern || matches(path)).map(({ path }) => path);
}
