import { posix } from "node:path";
import { leadsOutside } from "../../formats/paths.js";
import { languageOf } from "../../scoring/inputs/languages.js";
import { quotedPaths } from "../../scoring/inputs/script-imports.js";
import { namesIn } from "../../store/files.js";
import { type Checkout, MOST_FILES } from "./surveyor.js";

const MOST_ENTRIES = 8;

const IS_FOR_READERS =
  /^(?:docs?|examples?|auto|website|\.(?:github|gitlab|vscode|idea|claude|agents))\/|^[^/]*\.(?:md|rst|adoc)$|^(?:LICEN[CS]E|NOTICE|AUTHORS|CODEOWNERS|\.gitignore|\.editorconfig|\.gitlab-ci\.yml)[^/]*$/i;

/** The other packages of the repository that this one's manifests name, by path or by their name in a workspace. */
function neighboursOf({ folder, read }: Checkout): string[] {
  const manifest = read("package.json");
  const text = [manifest, ...["go.mod", "Cargo.toml", "pyproject.toml"].map(read)].join("\n");
  const byPath = [...text.matchAll(/(?<=[\s"':])\.\.\/[\w./@-]*\w/g)].map(([path]) => posix.normalize(path));
  const byName = (manifest ? namesIn(posix.dirname(folder)) : []).slice(0, MOST_FILES).filter((name) => {
    const [, own] = /"name"\s*:\s*("[^"]+")/.exec(read(`../${name}/package.json`)) ?? [];
    return own && name !== posix.basename(folder) && manifest.includes(`${own}:`);
  });
  return [...byPath, ...byName.map((name) => `../${name}`)];
}

/** The packages beside this one that its code reaches by a relative path. Benchmarks are read first. */
function reachedByPath({ paths, read, isFile }: Checkout): string[] {
  const measures = (path: string) => Number(/bench|score|eval|perf/.test(path));
  const code = paths.filter(languageOf).sort((a, b) => measures(b) - measures(a));
  return code
    .slice(0, MOST_FILES)
    .flatMap((script) => quotedPaths(script, read(script)))
    .filter((path) => leadsOutside(path) && ["", ".js", ".ts"].some((ending) => isFile(path + ending)))
    .flatMap((path) => /^(\.\.\/)+[^/]+/.exec(path)?.[0] ?? []);
}

/** Proposes everything but documentation, since a change to a path that is left out goes unnoticed. */
export function proposeDepends(checkout: Checkout, isPackage: boolean): string | undefined {
  const counting = checkout.paths.filter((path) => !IS_FOR_READERS.test(path));
  const shortest = (path: string) =>
    path.includes("/") ? path.replace(/\/.*/, "/") : path.replace(/^[^.].*(?=\.\w+$)/, "*");
  const neighbours = isPackage ? [...neighboursOf(checkout), ...reachedByPath(checkout)] : [];
  const own = [...new Set(counting.map(shortest))];
  if (neighbours.length === 0 && (counting.length === checkout.paths.length || own.length > MOST_ENTRIES))
    return undefined;
  return [...new Set([...(own.length > MOST_ENTRIES ? ["."] : own), ...neighbours])].join(", ");
}
