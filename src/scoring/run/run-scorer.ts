import { randomInt } from "node:crypto";
import { delimiter } from "node:path";
import { launcherRunner } from "../../exec/launcher-runner.js";
import { plainRunner } from "../../exec/plain-runner.js";
import type { ShellOptions, ShellRun } from "../../exec/runner.js";
import { type SandboxPolicy, sandboxRunner } from "../../exec/sandbox-runner.js";
import type { Settings } from "../../plan/settings.js";
import { templatePath } from "../../store/templates.js";
import { keepingPreload } from "./watcher.js";

export interface ScorerCall extends Pick<ShellOptions, "cwd" | "env" | "queueSeconds" | "signal"> {
  /** An empty folder. */
  scratch: string;
  seconds?: number;
  /** The default is a new one. */
  seed?: number;
  /** Run the `holdout` command instead. */
  heldOut?: boolean;
  /** Run the `test` command instead. */
  test?: boolean;
  /** Run this instead. As with `test`, nothing that it prints is a reading. */
  command?: string;
  /** A folder for the front of the PATH. */
  shims?: string;
  /** What holds the command, inside any launcher. */
  policy?: SandboxPolicy;
}

/** What every command in a workspace gets: a folder of its own, and this very Holdshort first on its PATH. */
export const workspaceEnvironment = (scratch: string, shims?: string) => ({
  HOLDSHORT_SCRATCH: scratch,
  CRUX_WORKSPACE: scratch,
  HOLDSHORT_NODE: process.execPath,
  PATH: [templatePath("bin"), shims, process.env.PATH].filter(Boolean).join(delimiter),
});

/** Runs the plan's scorer, behind its launcher if it has one. */
export function runScorer(settings: Settings, call: ScorerCall): Promise<ShellRun> {
  const { scratch, heldOut, test, command, policy, shims, seed = randomInt(2 ** 31), ...options } = call;
  const { launcher } = settings;
  const launched = launcher ? launcherRunner(launcher, plainRunner) : plainRunner;
  const runner = policy ? sandboxRunner(policy, launched) : launched;
  const ofPlan = test ? settings.test : heldOut ? settings.holdout : settings.scorer;
  const env = { ...call.env, ...workspaceEnvironment(scratch, shims), HOLDSHORT_SEED: `${seed}` };
  return runner.run(keepingPreload(command ?? ofPlan ?? ""), {
    ...options,
    env,
    isRaw: true,
    seconds: call.seconds ?? settings.attempt_minutes * 60,
  });
}
