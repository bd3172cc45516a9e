import { join } from "node:path";
import { splitLines } from "../../formats/lines.js";
import { relativePath } from "../../store/files.js";
import { watchReads } from "../../store/reads.js";
import { languageOf } from "../inputs/languages.js";
import { requirePassed } from "../run/likely-cause.js";
import type { RunRequest, ScoringWorkspace } from "../run/scoring-workspace.js";
import { withWatcher } from "../run/watcher.js";

/** Runs a command on the base, and gives the committed files that it or the build read. `foreign` is editable code that came from the checkout. */
export async function withLoads<T>(
  scoring: ScoringWorkspace,
  run: (call: Pick<RunRequest, "preload" | "isUnfrozen">) => Promise<T>,
): Promise<{ result: T; loaded: string[]; foreign?: string }> {
  const { workspace, scorerSetup } = scoring;
  const { paths, repository, editableFiles } = scorerSetup;
  await scoring.reset();
  // Git reads files to see whether a kept build will do, and those are not the command's reads.
  await requirePassed(scoring, await scoring.build());
  return withWatcher(workspace, "loaded", {}, async ({ preload, reports }) => {
    const wereRead = watchReads(paths.map((path) => join(workspace.folder, path)));
    const result = await run({ preload: editableFiles.some(languageOf) ? preload : undefined, isUnfrozen: true });
    const read = wereRead();
    const listed = [...new Set(reports().flatMap(([, text]) => splitLines(text)))].filter((file) =>
      file.startsWith("/"),
    );
    const under = (folder: string) => new Set(listed.map((file) => relativePath(folder, file)));
    const [here, inCheckout] = [under(workspace.folder), under(repository.folder)];
    return {
      result,
      loaded: paths.filter((path, at) => read[at] || here.has(path) || scoring.builtFrom.has(path)),
      foreign: editableFiles.find((path) => inCheckout.has(path)),
    };
  });
}
