import { posix } from "node:path";
import { listMatcher, stationsOf } from "../../formats/paths.js";
import { committedText, pathOf, type TreeEntry } from "../../git/repository.js";
import { isCode } from "../audit/code-text.js";
import { commandFiles, dependsFromTop, isLockFile } from "./dependencies.js";
import { sampleFiles } from "./sample-files.js";
import type { ScorerSetup } from "./scorer-setup.js";
import { importsOf } from "./script-imports.js";

const MOST_READ = 200;

const wordsOf = (text: string): string[] => text.match(/[\p{L}\p{N}_-]+/gu) ?? [];
const mayJudge = (path: string) => !isLockFile(path) && !/(^|\/)(README|CHANGELOG)(\.(md|rst|txt))?$/i.test(path);

/** The tracked files and folders that a text names, from `repo` or from the text's own folder. */
function mentionedIn(text: string, folder: string, known: ReadonlySet<string>): string[] {
  const words = new Set(text.match(/[\p{L}\p{N}_.@/-]{2,200}/gu));
  return [...words]
    .flatMap((word) => [".", folder].map((from) => posix.join(from, word).replace(/[./]+$/, "")))
    .filter((path) => known.has(path));
}

/**
 * The frozen files that do the judging, in `repo` and outside it: what the commands run, what that imports or names,
 * and what `depends` lists. In doubt a file is included, which costs only a new signature.
 */
export async function harnessFiles(scorerSetup: ScorerSetup): Promise<{ inside: TreeEntry[]; above: TreeEntry[] }> {
  const { repository, settings, paths, tree, above, isEditable, isOurs } = scorerSetup;
  const isFrozen = (path: string) => !isEditable(path) && !isOurs(path);
  const frozen = new Set(paths.filter(isFrozen));
  const known = new Set([...frozen].flatMap(stationsOf));
  const code = new Set(commandFiles(scorerSetup).filter((path) => frozen.has(path)));
  const { scorer, holdout, test, compare, prepare, build } = settings;
  const commands = [scorer, holdout, test, compare, prepare, build].join(" ");
  const named = mentionedIn(commands, ".", known);
  const words = new Set(wordsOf(commands));
  let read = 0;
  // The loop also visits the scripts that it adds.
  for (const script of code) {
    // With too many scripts to follow, every frozen file counts.
    if (++read > MOST_READ) return { inside: tree.filter((entry) => frozen.has(pathOf(entry))), above };
    const text = await committedText(repository, script);
    // A manifest lists much that the scorer never reads, and its tasks' files are among the scripts already.
    const isManifest = script.endsWith("package.json");
    const mentioned = isManifest ? [] : mentionedIn(text, posix.dirname(script), known);
    for (const word of isManifest ? [] : wordsOf(text)) words.add(word);
    named.push(...mentioned);
    const imported = importsOf(script, text, scorerSetup).map(({ path }) => path);
    for (const path of [...imported, ...mentioned.filter(isCode)]) if (frozen.has(path)) code.add(path);
  }
  const isNamed = listMatcher([...new Set(named)]);
  const isListed = listMatcher(dependsFromTop(repository, settings));
  const samples = new Set(sampleFiles(scorerSetup));
  const judges = (path: string) =>
    code.has(path) || samples.has(path) || isNamed(path) || (isListed(repository.prefix + path) && mayJudge(path));
  // Code reaches another package by path or by name. Either way it mentions one of that package's folders or files.
  const judgesAbove = (path: string) =>
    mayJudge(path) &&
    posix
      .relative(repository.prefix, path)
      .replace(/\.\w+$/, "")
      .split("/")
      .some((part) => part !== ".." && wordsOf(part).every((word) => words.has(word)));
  return {
    inside: tree.filter((entry) => frozen.has(pathOf(entry)) && judges(pathOf(entry))),
    above: above.filter((entry) => judgesAbove(pathOf(entry))),
  };
}
