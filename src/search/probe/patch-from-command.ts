import { readFileSync } from "node:fs";
import type { Caller } from "../../core/caller.js";
import { fault } from "../../core/fault.js";
import { plainRunner } from "../../exec/plain-runner.js";
import { howItEnded, succeeded } from "../../exec/runner.js";
import type { Matcher } from "../../formats/paths.js";
import { endOfOutput } from "../../formats/terminal-output.js";
import { workspaceEnvironment } from "../../scoring/run/run-scorer.js";
import type { ScoringWorkspace } from "../../scoring/run/scoring-workspace.js";
import { writePatch } from "../../workspace/snapshot.js";
import { describeDropped } from "../ledger/paths.js";
import { sortChanges } from "../machine/changes.js";

const COMMAND_SECONDS = 600;
const WHERE = "It runs in a fresh clone of `base`, so give a file of your own by its absolute path.";

/** The change that a shell command makes to the base, provided that an attempt could make it too. */
export async function patchFromCommand(
  scoring: ScoringWorkspace,
  shellCommand: string,
  scorersWrites: () => Promise<Matcher>,
  { signal, onProgress }: Caller,
): Promise<Buffer> {
  const { workspace } = scoring;
  await scoring.reset();
  const env = workspaceEnvironment(workspace.scratch());
  const run = await plainRunner.run(shellCommand, { cwd: workspace.folder, env, seconds: COMMAND_SECONDS, signal });
  if (!succeeded(run))
    throw fault(
      "probe",
      `The command ${howItEnded(run)}, so nothing was saved.\n${endOfOutput(run)}`.trim(),
      `Mend it. ${WHERE}`,
    );
  const { paths, dropped, offence } = await sortChanges(scoring, scorersWrites);
  if (dropped.length > 0) onProgress?.(describeDropped(dropped));
  if (paths.length === 0 && !offence)
    throw fault(
      "probe",
      `The command changed no ${dropped.length > 0 ? "editable " : ""}file, so nothing was saved.`,
      `Have it edit the editable code. ${WHERE}`,
    );
  if (offence)
    throw fault(
      "probe",
      `An attempt like this would be discarded, so nothing was saved. ${offence}`,
      "Change only what `editable` lists.",
    );
  return readFileSync(await writePatch(workspace, scoring.scorerSetup.repository.commit, paths));
}
