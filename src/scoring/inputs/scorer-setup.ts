import { resolve } from "node:path";
import { digest, sameDigest } from "../../core/digest.js";
import { listMatcher, type Matcher } from "../../formats/paths.js";
import { isSubmodule, listTree, pathOf, type Repository, type TreeEntry } from "../../git/repository.js";
import type { BaselineRecord } from "../../plan/record.js";
import type { Settings, Written } from "../../plan/settings.js";
import { listData } from "../../store/data-files.js";
import { relativePath, resolvePath } from "../../store/files.js";
import { probeFolderOf } from "../probes/patch-files.js";
import { dependsMatcher, listAbove } from "./dependencies.js";
import { sampleFiles } from "./sample-files.js";
import { type Base, findScripts, type Script } from "./scripts.js";

/** The repository at its base, with the plan's rules for it. */
export interface ScorerSetup extends Base {
  /** The plan itself. */
  planFile: string;
  scripts: Script[];
  /** What counts outside `repo`, with paths from the top of the checkout. */
  above: TreeEntry[];
  /** Whether a path is a plan, a probe, a ledger or a skill file: never editable, and no input to the score. */
  isOurs: Matcher;
  isEditable: Matcher;
  /** The editable files at the base. */
  editableFiles: string[];
}

const OURS =
  /(?:^|\/)(?:auto\/[^/]+\/(?:plan\.md(?:\.\d+)?|ledger[^/]*\.jsonl|probes\/[^/]+\.patch|\.holdshort-[^/]*)|[^/]+\.ledger(?:\.\d+)?\.jsonl|\.(?:agents|claude)\/skills\/holdshort\/SKILL\.md)$/;
/** A quick look that spares most paths the pattern. */
const mayBeOurs = (path: string) => path.includes("auto/") || path.endsWith(".md") || path.endsWith(".jsonl");

export const isOurFile = (path: string): boolean => mayBeOurs(path) && OURS.test(path);

export async function loadScorerSetup(
  repository: Repository,
  settings: Settings,
  planFile: string,
): Promise<ScorerSetup> {
  const [tree, above] = await Promise.all([
    listTree(repository.folder, repository.commit),
    listAbove(repository, settings),
  ]);
  const paths = tree.map(pathOf);
  const plan = relativePath(repository.folder, resolve(planFile));
  const probes = `${relativePath(repository.folder, probeFolderOf(resolve(planFile)))}/`;
  const isProbe = (path: string) => path.startsWith(probes) && path.endsWith(".patch");
  const isOurs: Matcher = (path) => path === plan || isProbe(path) || isOurFile(path);
  const listed = listMatcher(settings.editable);
  const isEditable: Matcher = (path) => listed(path) && !isOurs(path);
  const base = { repository, settings, tree, paths };
  return {
    ...base,
    scripts: await findScripts(base),
    above: above.filter((entry) => !OURS.test(pathOf(entry))),
    planFile,
    isOurs,
    isEditable,
    editableFiles: paths.filter((path, index) => isEditable(path) && !isSubmodule(tree[index] ?? "")),
  };
}

/** Whether a tracked path counts as content that the score may depend on. */
export function contentMatcher(scorerSetup: ScorerSetup): Matcher {
  const [ignored, canAffect] = [listMatcher(scorerSetup.settings.ignore), dependsMatcher(scorerSetup)];
  const samples = new Set(sampleFiles(scorerSetup));
  return (path) => !scorerSetup.isOurs(path) && (samples.has(path) || (!ignored(path) && canAffect(path)));
}

const INPUT_FIELDS = [
  "editable",
  "scorer",
  "test",
  "compare",
  "samples",
  "prepare",
  "build",
  "share",
  "watch",
  "ignore",
  "depends",
  "launcher",
  "holdout",
  "hidden",
  "writable",
] as const satisfies (keyof Written)[];

/** A digest of each thing that the baseline depends on. A field that is not set has none. */
export function inputsOf(scorerSetup: ScorerSetup): Record<string, string> {
  const counts = contentMatcher(scorerSetup);
  const inputs: Record<string, string> = {
    content: digest(scorerSetup.tree.filter((_, index) => counts(scorerSetup.paths[index] ?? ""))),
  };
  for (const field of INPUT_FIELDS) {
    const value = scorerSetup.settings[field];
    if (value?.length) inputs[field] = digest(Array.isArray(value) ? [...value].sort() : value);
  }
  if (scorerSetup.repository.prefix) inputs.above = digest(scorerSetup.above);
  const { sandbox, network, tolerance } = scorerSetup.settings;
  if (tolerance !== undefined) inputs.tolerance = digest(tolerance);
  // A plan that does not name the field keeps its record from releases in which that meant `off`.
  if (sandbox && sandbox !== "off") inputs.sandbox = digest({ network: network === true });
  const contents = scorerSetup.scripts.flatMap(({ content }) => content ?? []);
  if (contents.length > 0) inputs.scripts = digest(contents);
  return inputs;
}

/** The inputs that differ from the record's. Older records have no `above`, and are not stale for lacking it. */
export function staleInputs(inputs: Record<string, string>, { inputs: recorded }: BaselineRecord): string[] {
  const names = Object.keys({ ...recorded, ...inputs }).filter((name) => name !== "above" || "above" in recorded);
  return names.filter((name) => !sameDigest(inputs[name], recorded[name]));
}

/** The `share`, `watch` and `hidden` entries. */
export const dataEntries = ({ share, watch, hidden }: Settings) => [...new Set([...share, ...watch, ...hidden])];

/** Names and sizes only: data may be far too large to read, and a copy has other times. */
export function dataDigests({ settings, repository }: ScorerSetup): Record<string, string> {
  const digests = dataEntries(settings).map((entry) => {
    const files = listData(resolvePath(repository.folder, entry));
    return [entry, files ? digest(files.map(({ name, size }) => [name, size])) : "absent"];
  });
  return Object.fromEntries(digests);
}
