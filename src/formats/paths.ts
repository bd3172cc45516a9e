import { posix } from "node:path";
import picomatch from "picomatch";

/** One spelling for a path or glob: forward slashes, no `./` in front and no `/` behind. */
export function normalizePath(entry: string): string {
  if (entry.startsWith("!")) return `!${normalizePath(entry.slice(1).trim().replace(/^!+/, ""))}`;
  return posix.normalize(entry.replaceAll("\\", "/")).replace(/(?<=.)\/$/, "");
}

/** Whether a normalised path is absolute or climbs out of its folder. */
export const leadsOutside = (path: string): boolean => /^(\/|~(\/|$)|[a-z]:\/|\.\.(\/|$))/i.test(path);

export const isWithin = (path: string, folder: string): boolean =>
  folder === "." || (path.startsWith(folder) && (path.length === folder.length || path[folder.length] === "/"));

/** The folders on the way to a path, outermost first, and then the path itself. */
export const stationsOf = (path: string): string[] =>
  path.split("/").map((_, at, parts) => parts.slice(0, at + 1).join("/"));

export const isGlob = (entry: string): boolean => /[*?[{(]/.test(entry);

/** The folder that holds all that a glob can match. */
export const globBase = (entry: string): string => (isGlob(entry) ? picomatch.scan(entry).base || "." : entry);

export type Matcher = (path: string) => boolean;

/** Matches a file, all below a folder, or a glob. The literal reading comes first: `[id].js` is a real name. */
export function entryMatcher(entry: string): Matcher {
  if (!isGlob(entry)) return (path) => isWithin(path, entry);
  const glob = picomatch([entry, `${entry}/**/*`], { dot: true });
  return (path) => isWithin(path, entry) || glob(path);
}

// Chained once, so that matching 100,000 paths makes no closure for each.
const anyOf = (matchers: readonly Matcher[]): Matcher =>
  matchers.reduce<Matcher>(
    (rest, matches) => (path) => matches(path) || rest(path),
    () => false,
  );

/** Matches what any entry matches and no `!` entry does. */
export function listMatcher(entries: readonly string[]): Matcher {
  const included = entries.filter((entry) => !entry.startsWith("!")).map(entryMatcher);
  const excluded = entries.filter((entry) => entry.startsWith("!")).map((entry) => entryMatcher(entry.slice(1)));
  const [isIncluded, isExcluded] = [anyOf(included), anyOf(excluded)];
  return (path) => isIncluded(path) && !isExcluded(path);
}
