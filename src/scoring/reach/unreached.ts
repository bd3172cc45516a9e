import { readFileSync } from "node:fs";
import { join } from "node:path";
import { isFile } from "../../store/files.js";
import { changedFiles } from "../../workspace/snapshot.js";
import type { Comparer } from "../comparison/comparer.js";
import { LostJob, runInputs } from "../comparison/run-inputs.js";
import { languageOf } from "../inputs/languages.js";
import type { RunRequest, ScoringWorkspace } from "../run/scoring-workspace.js";
import { type Watcher, withWatcher } from "../run/watcher.js";
import { type ChangedFile, holdsCode, unreachedInNode, unreachedInPython } from "./coverage.js";

/** Watched code is slower, and the lines that are reached at all are mostly reached early. */
const INPUT_SECONDS = 30;

/** The changed lines of one file that neither the tests nor any input was seen to reach. */
export interface Unreached {
  path: string;
  lines: number[];
  /** The file itself was never seen to run, so these are all its changed lines. */
  isUnseen?: true;
}

async function changedLines(
  { workspace, scorerSetup }: ScoringWorkspace,
  commit: string,
  path: string,
): Promise<number[]> {
  const { commit: base, prefix } = scorerSetup.repository;
  const flags = ["-p", "-U0", "--text", "--no-ext-diff", "--no-textconv"];
  const patch = await workspace.git(["--literal-pathspecs", "diff-tree", ...flags, base, commit, "--", prefix + path]);
  return [...patch.matchAll(/^@@ \S+ \+(\d+)(?:,(\d+))?/gm)].flatMap(([, first, length = "1"]) =>
    Array.from({ length: Number(length) }, (_, at) => Number(first) + at),
  );
}

/** Runs the test, then the inputs that the commit was last compared on, and yields after each run. How one ends does not matter. */
async function* runsWatched(
  scoring: ScoringWorkspace,
  commit: string,
  passed: Comparer["passed"],
  watch: Pick<RunRequest, "env" | "preload">,
) {
  const { seed = 0, batches = [] } = passed?.commit === commit ? passed : {};
  if (scoring.scorerSetup.settings.test) yield await scoring.score(commit, { test: true, seed, ...watch });
  if (batches.length > 0) await scoring.reset(commit);
  let seconds = INPUT_SECONDS;
  for (const { inputs } of batches) {
    if (seconds <= 0) return;
    seconds -= (await runInputs(scoring, inputs, { seconds, seed, ...watch })).seconds;
    yield;
  }
}

function unreachedIn(files: ReadonlyMap<string, ChangedFile>, watcher: Watcher): Unreached[] {
  const reports = watcher.reports();
  const reportsOf = (kind: string) => reports.flatMap(([name, text]) => (name.startsWith(kind) ? text : []));
  const [node, python] = [reportsOf("coverage"), reportsOf("python")];
  return [...files].flatMap(([path, file]): Unreached[] => {
    const seen = languageOf(path) === "node" ? unreachedInNode(file, node) : unreachedInPython(file, python);
    const all = file.text.split("\n");
    const lines = seen ?? file.lines.filter((line) => holdsCode(all[line - 1] ?? ""));
    return lines.length > 0 ? [{ path, lines, isUnseen: seen ? undefined : true }] : [];
  });
}

/** For each changed file in JavaScript, TypeScript or Python. Undefined when there is none, or nothing to run. */
export async function findUnreached(
  scoring: ScoringWorkspace,
  commit: string,
  passed: Comparer["passed"],
): Promise<Unreached[] | undefined> {
  const { workspace, scorerSetup } = scoring;
  const paths = (await changedFiles(workspace, scorerSetup.repository.commit, commit)).filter(languageOf);
  if (paths.length === 0 || !(scorerSetup.settings.test || scorerSetup.settings.compare)) return undefined;
  await scoring.reset(commit);
  const files = new Map<string, ChangedFile>();
  for (const path of paths) {
    const absolute = join(workspace.folder, path);
    if (isFile(absolute))
      files.set(path, {
        absolute,
        text: readFileSync(absolute, "utf8"),
        lines: await changedLines(scoring, commit, path),
      });
  }

  const listed = Object.fromEntries([...files.values()].map(({ absolute, lines }) => [absolute, lines]));
  const languages = new Set(paths.map(languageOf));
  return withWatcher(workspace, "reach", listed, async (watcher) => {
    const watch = {
      env: languages.has("node") ? { NODE_V8_COVERAGE: watcher.folder } : undefined,
      preload: languages.has("python") ? watcher.preload : undefined,
    };
    for await (const _ of runsWatched(scoring, commit, passed, watch))
      if (unreachedIn(files, watcher).length === 0) return [];
    return unreachedIn(files, watcher);
  }).catch((thrown) => (thrown instanceof LostJob ? undefined : Promise.reject(thrown)));
}
