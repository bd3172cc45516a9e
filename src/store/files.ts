import { closeSync, existsSync, lstatSync, openSync, readdirSync, readSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import native, { dirname, join, resolve } from "node:path";
import { codeOf, messageOf, quietly, unreadable } from "../core/fault.js";
import type { Options } from "../core/options.js";
import { type Decoded, decode } from "../formats/encoding.js";

/** What a path leads to, or undefined when it leads nowhere. */
export const statOf = (path: string) => quietly(() => statSync(path, { throwIfNoEntry: false }));
export const isDirectory = (path: string): boolean => statOf(path)?.isDirectory() ?? false;
export const isFile = (path: string): boolean => statOf(path)?.isFile() ?? false;
/** Unlike `isFile`, false of a link. */
export const isPlainFile = (path: string): boolean => quietly(() => lstatSync(path))?.isFile() ?? false;
/** Unlike `existsSync`, true of a link that leads nowhere. */
export const isPresent = (path: string): boolean => quietly(() => lstatSync(path)) !== undefined;
export const namesIn = (folder: string): string[] => quietly(() => readdirSync(folder).sort()) ?? [];

/** The first of a numbered series of paths that is not taken. */
export function firstFree(pathOf: (n: number) => string, from = 1): string {
  let n = from;
  while (isPresent(pathOf(n))) n++;
  return pathOf(n);
}

/** With forward slashes on every system, as git writes a path and as every shell takes it. */
export const withSlashes = (path: string, system = native): string => path.replaceAll(system.sep, "/");

/** The way from a folder to a path, with forward slashes. To another drive, it is the whole path. */
export const relativePath = (from: string, to: string, system = native): string =>
  withSlashes(system.relative(from, to), system);

export function isInside(path: string, folder: string, system = native): boolean {
  const way = relativePath(folder, path, system);
  return way.split("/")[0] !== ".." && !system.isAbsolute(way);
}

/** A path without links. On Windows only the system's own call also spells out short names such as `RUNNER~1`. */
export const realPath = (path: string): string =>
  process.platform === "win32" ? realpathSync.native(path) : realpathSync(path);

/** Resolves a path as a shell would, `~` included. */
export const resolvePath = (from: string, path: string, system = native): string =>
  system.resolve(from, withSlashes(path, system).replace(/^~(?=\/|$)/, homedir));

/** A folder and those above it, nearest first. */
export const ancestors = (folder: string): string[] =>
  dirname(folder) === folder ? [folder] : [folder, ...ancestors(dirname(folder))];

export const gitTopOf = (folder: string): string | undefined =>
  ancestors(folder).find((candidate) => existsSync(join(candidate, ".git")));

function readBytes(path: string, limit: number): Buffer {
  const stat = statSync(path);
  if (!stat.isFile()) throw unreadable("It is not a file.", "Give the path of a file.");
  // One byte more than is allowed, in case the file grew since `stat`.
  const bytes = Buffer.allocUnsafe(Math.min(stat.size + 4096, limit) + 1);
  const descriptor = openSync(path, "r");
  try {
    const length = readSync(descriptor, bytes);
    if (length <= limit) return bytes.subarray(0, length);
  } finally {
    closeSync(descriptor);
  }
  const message = `The file is too large: ${Math.ceil(stat.size / 1024)} KiB, and the limit is ${limit / 1024} KiB.`;
  throw unreadable(message, "Move long text to a file of its own.");
}

/** Reads a text file of at most `limit` bytes. Throws `Unreadable` when it cannot. */
export function readText(path: string, limit: number): Decoded {
  try {
    return decode(readBytes(path, limit));
  } catch (thrown) {
    if (!codeOf(thrown)) throw thrown;
    if (codeOf(thrown) === "ENOENT") throw unreadable("The file does not exist.", "Check the path.");
    throw unreadable(`The file cannot be read: ${messageOf(thrown)}.`, "Check the path and its permissions.");
  }
}

export const cwdOf = (options: Options): string => realPath(resolve(options.cwd ?? "."));
