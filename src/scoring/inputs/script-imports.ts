import { posix } from "node:path";
import { languageOf } from "./languages.js";
import type { Base } from "./scripts.js";

/** An import of the scorer's script, with the committed file that it leads to. */
export interface ScriptImport {
  script: string;
  path: string;
  /** What it takes from that file. */
  names: string[];
}

const JAVASCRIPT =
  /(?:\bimport\s+([^"';]{0,300}?)\s*from\s*|\bimport\s*|(?:(\{[^{}]{0,300}\}|\w+)\s*=\s*(?:await\s+)?)?\b(?:require|import)\s*\(\s*)["'](\.[^"'\n]*)["']/g;
const PYTHON = /^[ \t]*(?:from[ \t]+([\w.]+)[ \t]+import[ \t]+(\([^)]*\)|.*)|import[ \t]+([\w., \t]+))/gm;

const wordsIn = (text = "") =>
  text
    .replace(/#.*/g, "")
    .match(/[\w$]+/g)
    ?.filter((word) => word !== "as") ?? [];

/** Each import, with the paths that it may mean. */
function candidates(script: string, text: string): { paths: string[]; names: string[] }[] {
  const folder = posix.dirname(script);
  if (languageOf(script) === "node") {
    return [...text.matchAll(JAVASCRIPT)].map(([, imported, assigned, specifier = ""]) => {
      const path = posix.join(folder, specifier);
      const endings = ["", ".js", ".cjs", ".ts", "/index.js", "/index.ts"];
      return {
        paths: [...endings.map((ending) => path + ending), path.replace(/js$/, "ts")],
        names: wordsIn(imported ?? assigned),
      };
    });
  }
  const modules = [...text.matchAll(PYTHON)].flatMap(([, from, imported, whole = ""]) =>
    from
      ? [{ dotted: from, imported }]
      : whole.split(",").map((part) => ({ dotted: part.trim().split(/\s/)[0] ?? "", imported: undefined })),
  );
  return modules.flatMap(({ dotted, imported }) => {
    const module = dotted.replace(/^\.+/, "").replaceAll(".", "/");
    const within = (name: string) =>
      [folder, ".", "src"].map((root) => posix.join(root, module, name).replace(/\/?$/, ".py"));
    const names = wordsIn(imported);
    return [
      { paths: [...within(""), ...within("__init__")], names },
      ...names.map((name) => ({ paths: within(name), names: [] })),
    ];
  });
}

/** What a JavaScript or Python script imports from the repository, as far as its text shows. */
export function importsOf(script: string, text: string, { paths }: Pick<Base, "paths">): ScriptImport[] {
  if (!languageOf(script)) return [];
  return candidates(script, text).flatMap(({ paths: meant, names }) => {
    const path = meant.find((candidate) => paths.includes(candidate));
    return path ? { script, path, names } : [];
  });
}

/** The paths that a script's quoted strings may mean, from `repo`: as they stand, and from the script's own folder. */
export function quotedPaths(script: string, text: string): string[] {
  const quoted = [...text.matchAll(/["']([\w.@-]*[./][\w./@-]{1,200})["']/g)].map(([, path = ""]) => path);
  return quoted.flatMap((path) =>
    (path.startsWith(".") ? [] : [posix.normalize(path)]).concat(posix.join(posix.dirname(script), path)),
  );
}
