import { lstatSync, lutimesSync } from "node:fs";

const statOf = (path: string) => lstatSync(path, { throwIfNoEntry: false });

/**
 * Gives a way to ask which of these files and folders have been read since. A file system notes a read only while the
 * last read is no later than the last write. One that is mounted `noatime` notes none.
 */
export function watchReads(paths: readonly string[]): () => boolean[] {
  const before = paths.map((path) => {
    const stat = statOf(path);
    if (!stat || stat.isSymbolicLink()) return undefined;
    if (stat.atimeMs <= stat.ctimeMs) return stat.atimeMs;
    lutimesSync(path, 0, stat.mtimeMs / 1000);
    return 0;
  });
  return () => paths.map((path, at) => before[at] !== undefined && statOf(path)?.atimeMs !== before[at]);
}
