import type { Caller } from "../../core/caller.js";
import { fault } from "../../core/fault.js";
import { plainRunner } from "../../exec/plain-runner.js";
import { howItEnded, type ShellRun, succeeded } from "../../exec/runner.js";
import { endOfOutput } from "../../formats/terminal-output.js";
import type { Slot } from "../../workspace/slot.js";
import type { Workspace } from "../../workspace/workspace.js";
import { installAbove } from "../inputs/installers.js";
import type { ScorerSetup } from "../inputs/scorer-setup.js";
import { areUnchanged, type PrepareInputs, restoreTimes, watchPrepare } from "./prepare-inputs.js";

/** `prepare` is not held to `attempt_minutes`, but a hang must end some time. */
const PREPARE_SECONDS = 6 * 3600;

export interface PrepareOptions extends Caller {
  /** The check under which a failure to set up is reported. */
  check: string;
  /** Only the base will be run, so what `prepare` made needs no backup. */
  baseOnly?: boolean;
}

/** Takes the workspace's path out of the output, since it differs each time and means nothing to the user. */
export function withoutPaths(run: ShellRun, { folder, home }: Workspace): ShellRun {
  const strip = (text: string) =>
    text.replaceAll(`${folder}/`, "./").replaceAll(folder, ".").replaceAll(home, "<workspace>");
  return { ...run, stdout: strip(run.stdout), stderr: strip(run.stderr) };
}

async function runPrepare(scorerSetup: ScorerSetup, workspace: Workspace, options: PrepareOptions): Promise<void> {
  const { prepare = "" } = scorerSetup.settings;
  const { check, signal, onProgress } = options;
  onProgress?.(`Running prepare: ${prepare}`);
  const env = { HOLDSHORT_CHECKOUT: scorerSetup.repository.folder };
  const run = await plainRunner.run(prepare, { cwd: workspace.folder, env, seconds: PREPARE_SECONDS, signal });
  if (succeeded(run)) return;
  const above = installAbove(scorerSetup.repository);
  throw fault(
    check,
    `\`prepare\` ${howItEnded(run)}.\n${endOfOutput(withoutPaths(run, workspace))}`.trim(),
    above && above !== prepare
      ? `This package is installed from a folder above it. Set \`prepare: ${above}\`.`
      : "Mend that command. It runs in a fresh clone, which holds only what is committed.",
  );
}

/** Gives a new workspace what `prepare` makes. What its slot has kept will do, if all that `prepare` read is the same. */
export async function prepareIn(
  scorerSetup: ScorerSetup,
  workspace: Workspace,
  slot: Slot<PrepareInputs>,
  options: PrepareOptions,
): Promise<void> {
  const kept = slot.inputs;
  if (kept && (await areUnchanged(scorerSetup, kept))) {
    await restoreTimes(workspace, kept);
    return slot.lend(workspace).catch(async (thrown) => {
      await slot.forget();
      throw thrown;
    });
  }
  await slot.forget();
  const inputs = await watchPrepare(scorerSetup, workspace, () => runPrepare(scorerSetup, workspace, options));
  const isKept = inputs && (await slot.keep(workspace, inputs));
  if (!isKept && !options.baseOnly) await workspace.guardKept();
}
