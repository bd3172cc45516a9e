import { quote } from "../../core/wording.js";
import { pathOf } from "../../git/repository.js";
import { harnessFiles } from "../inputs/harness-digest.js";
import type { ScoringWorkspace } from "../run/scoring-workspace.js";
import { isCode } from "./code-text.js";
import type { Trick } from "./trick.js";
import { definesVariable, externVariables, writtenTricks } from "./written-tricks.js";

/** A file that was added or deleted is absent on one side, and has no text there. */
export const fileAt = ({ workspace, scorerSetup }: ScoringWorkspace, revision: string, file: string): Promise<string> =>
  workspace.git(["cat-file", "blob", `${revision}:${scorerSetup.repository.prefix}${file}`]).catch(() => "");

const MOST_JUDGES = 50;

/** The plan's commands and the frozen code behind them. Undefined when some of it cannot be read. */
async function judgesText(scoring: ScoringWorkspace): Promise<string | undefined> {
  const { settings, scripts, repository, paths, isEditable } = scoring.scorerSetup;
  const named = (await harnessFiles(scoring.scorerSetup)).inside
    .map(pathOf)
    .filter((path) => isCode(path) || scripts.some((script) => script.path === path));
  // A build may find these by itself.
  const found = paths.filter((path) => /\.(sh|bash|zsh|c|cc|cpp|cxx|cu|h|hpp)$/i.test(path) && !isEditable(path));
  const files = [...new Set([...named, ...found])];
  if (files.length > MOST_JUDGES || scripts.some(({ content }) => content)) return undefined;
  const texts = await Promise.all(files.map((file) => fileAt(scoring, repository.commit, file)));
  return [settings.scorer, settings.test, settings.compare, settings.holdout, ...texts].join("\n");
}

/** The tricks that the text of these changed files shows at a commit, beyond those that it shows at the base. */
export async function addedTricks(
  scoring: ScoringWorkspace,
  files: readonly string[],
  commit: string,
): Promise<Trick[]> {
  if (files.length === 0) return [];
  const { scorerSetup } = scoring;
  const read = async (revision: string, paths: readonly string[]) => {
    const texts: [file: string, text: string][] = [];
    for (const file of paths) texts.push([file, await fileAt(scoring, revision, file)]);
    return texts;
  };
  const judges = await judgesText(scoring);
  const unchanged = scorerSetup.editableFiles.filter((path) => isCode(path) && !files.includes(path));
  const tricksAt = async (revision: string): Promise<Trick[]> => {
    const texts = await read(revision, files);
    const externs = texts.flatMap(([file, text]) => externVariables(file, text).map((name) => ({ file, name })));
    const others = externs.length > 0 ? await read(revision, unchanged) : [];
    const foreign = externs.filter(
      ({ name }) => ![...texts, ...others].some(([file, text]) => definesVariable(file, text, name)),
    );
    return [
      ...texts.flatMap(([file, text]) => writtenTricks(file, text, judges)),
      ...foreign.map(({ file, name }) => ({
        key: `reach ${name}`,
        what: `reaches for the scorer's variable ${quote(name)}`,
        file,
      })),
    ];
  };
  const now = await tricksAt(commit);
  // Code may have moved from one changed file to another, so they are counted together.
  const before = now.length > 0 ? await tricksAt(scorerSetup.repository.commit) : [];
  const times = (tricks: Trick[], key: string) => tricks.filter((trick) => trick.key === key).length;
  return now.filter(({ key }) => times(now, key) > times(before, key));
}
