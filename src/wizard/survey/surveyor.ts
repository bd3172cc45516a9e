import { entryMatcher } from "../../formats/paths.js";

/** A repository as a surveyor may see it. Nothing in it is ever run. */
export interface Checkout {
  folder: string;
  /** The top of the repository, and the way from there to `folder`. */
  top: string;
  prefix: string;
  /** The committed files, relative to `folder`. */
  paths: readonly string[];
  /** A file's text, or nothing when it cannot be read. */
  read(path: string): string;
  isFile(path: string): boolean;
}

/** A command that prints a number, and the file that shows what it measures. */
export interface Benchmark {
  scorer: string;
  file: string;
  /** When it measures only a part of the project. */
  editable?: string[];
  /** When it needs a build of its own. */
  build?: string;
}

/** What one toolchain has in a repository. */
export interface Toolchain {
  benchmarks: Benchmark[];
  editable: string[];
  test?: string;
  prepare?: string;
  build?: string;
  /** It belongs to no language, as `make` does, so it borrows missing fields from the main toolchain. */
  anyLanguage?: true;
}

/** Undefined when the repository does not use its toolchain. */
export type Surveyor = (checkout: Checkout) => Toolchain | undefined;

/** No surveyor opens more files than this, so that a page stays quick in a large repository. */
export const MOST_FILES = 60;

/** Scripts whose name says that they measure, at the top or in a folder for such things. */
export const measuringScripts = ({ paths }: Checkout, endings: string): string[] => {
  const name = "(?:run[-_])?(?:bench(?:marks?)?|score|eval(?:uate)?|measure|perf)";
  const pattern = new RegExp(
    String.raw`^(?:(?:scripts|tools)/)?${name}\.(?:${endings})$|^bench(?:marks?)?/(?:${name}|run|main|index)\.(?:${endings})$`,
  );
  return paths.filter((path) => pattern.test(path));
};

/** The first of these folders that holds a file. */
export const firstFolder = ({ paths }: Checkout, ...names: string[]): string[] =>
  names.filter((name) => paths.some((path) => path.startsWith(name))).slice(0, 1);

/** The entries, with an exclusion for each kind of test or benchmark that lies among their files. */
export function withoutSuites({ paths }: Checkout, entries: readonly string[], globs: readonly string[]): string[] {
  const matchers = entries.map((entry) => entryMatcher(entry.replace(/\/$/, "")));
  const inside = paths.filter((path) => /test|spec|bench/.test(path) && matchers.some((matches) => matches(path)));
  // One ending reads better than a list of eight.
  const shortest = (glob: string) => {
    const endings = new Set(inside.filter(entryMatcher(glob)).map((path) => /(\.\w+)?\.\w+$/.exec(path)?.[0]));
    const [only] = endings;
    return endings.size === 0 ? [] : endings.size === 1 && glob.startsWith("**/*.{") ? `!**/*${only}` : `!${glob}`;
  };
  return [...entries, ...globs.flatMap(shortest)];
}
