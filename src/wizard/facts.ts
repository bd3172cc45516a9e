import { join, posix } from "node:path";
import { tryReading, Unreadable } from "../core/fault.js";
import { namedFiles } from "../formats/named-files.js";
import { globBase, leadsOutside } from "../formats/paths.js";
import { changedPaths, everCommitted, pathOf, uncommittedPaths } from "../git/repository.js";
import type { Plan } from "../plan/plan.js";
import type { Settings } from "../plan/settings.js";
import { languageOf } from "../scoring/inputs/languages.js";
import {
  contentMatcher,
  inputsOf,
  loadScorerSetup,
  type ScorerSetup,
  staleInputs,
} from "../scoring/inputs/scorer-setup.js";
import { importsOf, quotedPaths, type ScriptImport } from "../scoring/inputs/script-imports.js";
import { readPatches } from "../scoring/probes/patch-files.js";
import { isFile, readText, resolvePath } from "../store/files.js";
import { leftBehind, openBase } from "./base.js";
import type { Facts } from "./checks/check.js";
import type { PlanFile } from "./plan-file.js";
import { templateText } from "./templates.js";

/** The paths where an uncommitted change matters. They come from the plan alone, so git can start on them early. */
function watchedPaths({ editable, scorer = "" }: Settings): string[] {
  const folders = editable.filter((entry) => !entry.startsWith("!")).map(globBase);
  return [...folders, ...namedFiles(scorer, "/").map(({ path }) => path)].filter((path) => !leadsOutside(path));
}

function editableOrScorerFiles(paths: readonly string[], { repository, scripts, isEditable }: ScorerSetup): string[] {
  const isScript = (path: string) => scripts.some((script) => script.state === "committed" && script.path === path);
  return paths.map((path) => path.slice(repository.prefix.length)).filter((path) => isEditable(path) || isScript(path));
}

const SCRIPT_BYTES = 256 * 1024;

/** Read from the checkout, which is near enough for a warning, and spares a call of git. */
function frozenScripts({ scripts, repository, isEditable }: ScorerSetup): [path: string, text: string][] {
  const frozen = scripts.filter(({ state, path }) => state === "committed" && languageOf(path) && !isEditable(path));
  return [...new Set(frozen.map(({ path }) => path))].flatMap((script) => {
    const read = tryReading(() => readText(join(repository.folder, script), SCRIPT_BYTES));
    return read instanceof Unreadable ? [] : [[script, read.text]];
  });
}

/** The files that a script names in quotes: tracked ones in `repo`, and any in the rest of the checkout. */
function namedBy(script: string, text: string, { repository, paths }: ScorerSetup): ScriptImport[] {
  const isBeside = (path: string) =>
    !leadsOutside(posix.join(repository.prefix, path)) &&
    ["", ".js", ".ts"].some((ending) => isFile(join(repository.folder, path + ending)));
  return quotedPaths(script, text)
    .filter((path) => (leadsOutside(path) ? isBeside(path) : paths.includes(path)))
    .map((path) => ({ script, path, names: [] }));
}

/** Reads what the checks need. It runs git, and nothing of the user's. The slow look for uncommitted work is optional. */
export async function gatherFacts(file: PlanFile, plan: Plan, seeksUncommitted = true): Promise<Facts> {
  const { settings, record } = plan;
  const folder = resolvePath(file.root, settings.repo);
  const environments = settings.share.filter((entry) => isFile(join(folder, entry, "pyvenv.cfg")));
  const patches = new Map([...readPatches(file.absolute)].map(([name, { digest }]) => [name, digest]));
  const facts: Facts = { plan, templateText: templateText(), environments, patches, uncommitted: [] };
  if (plan.invalid.has("repo") || plan.invalid.has("base")) return facts;

  const repository = await openBase(folder, plan, file.absolute);
  if ("problem" in repository) return { ...facts, repositoryProblem: repository };
  const uncommitted = uncommittedPaths(repository.folder, record && seeksUncommitted ? watchedPaths(settings) : []);
  const scorerSetup = await loadScorerSetup(repository, settings, file.absolute);
  facts.committedHidden = await everCommitted(repository, settings.hidden);
  const texts = frozenScripts(scorerSetup);
  const imports = texts.flatMap(([script, text]) => importsOf(script, text, scorerSetup));
  facts.imports = imports.filter(({ path }) => scorerSetup.isEditable(path));
  if (settings.depends?.length)
    facts.usedByScorer = [...imports, ...texts.flatMap(([script, text]) => namedBy(script, text, scorerSetup))];
  if (!record) return { ...facts, scorerSetup };

  const inputs = inputsOf(scorerSetup);
  const stale = staleInputs(inputs, record);
  const changedIn = async (input: string, where: string) =>
    stale.includes(input) ? changedPaths(where, record.commit, repository.commit) : [];
  const [changed, changedAbove] = await Promise.all([changedIn("content", folder), changedIn("above", repository.top)]);
  return {
    ...facts,
    scorerSetup,
    inputs,
    changed: changed?.filter(contentMatcher(scorerSetup)),
    changedAbove: changedAbove?.filter((path) => scorerSetup.above.some((entry) => pathOf(entry) === path)),
    leftBehind: await leftBehind(scorerSetup),
    uncommitted: editableOrScorerFiles(await uncommitted, scorerSetup),
  };
}
