import { randomInt } from "node:crypto";
import { launcherRunner } from "../../exec/launcher-runner.js";
import { plainRunner } from "../../exec/plain-runner.js";
import type { ShellRun } from "../../exec/runner.js";
import { type SandboxPolicy, sandboxRunner } from "../../exec/sandbox-runner.js";
import type { Settings } from "../../plan/settings.js";

export interface ScorerCall {
  cwd: string;
  /** An empty folder. */
  scratch: string;
  seconds?: number;
  /** How long a launcher's job may wait in its queue. */
  queueSeconds?: number;
  /** The default is a new one. */
  seed?: number;
  /** Run the `holdout` command instead. */
  heldOut?: boolean;
  /** Run the `test` command instead. */
  test?: boolean;
  /** What holds the command, inside any launcher. */
  policy?: SandboxPolicy;
  env?: NodeJS.ProcessEnv;
  signal?: AbortSignal;
}

export const scratchEnvironment = (scratch: string) => ({ HOLDSHORT_SCRATCH: scratch, CRUX_WORKSPACE: scratch });

/** Runs the plan's scorer, behind its launcher if it has one. */
export function runScorer(
  settings: Settings,
  {
    cwd,
    scratch,
    signal,
    env,
    heldOut,
    test,
    policy,
    queueSeconds,
    seed = randomInt(2 ** 31),
    seconds = settings.attempt_minutes * 60,
  }: ScorerCall,
): Promise<ShellRun> {
  const { launcher } = settings;
  const launched = launcher ? launcherRunner(launcher, plainRunner) : plainRunner;
  const runner = policy ? sandboxRunner(policy, launched) : launched;
  const variables = { ...env, ...scratchEnvironment(scratch), HOLDSHORT_SEED: `${seed}` };
  return runner.run((test ? settings.test : heldOut ? settings.holdout : settings.scorer) ?? "", {
    cwd,
    env: variables,
    seconds,
    queueSeconds,
    signal,
  });
}
