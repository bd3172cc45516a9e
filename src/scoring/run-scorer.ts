import { launcherRunner } from "../exec/launcher-runner.js";
import { plainRunner } from "../exec/plain-runner.js";
import type { ShellRun } from "../exec/runner.js";
import type { Settings } from "../plan/settings.js";

export interface ScorerCall {
  cwd: string;
  /** An empty folder. */
  scratch: string;
  seconds?: number;
  env?: NodeJS.ProcessEnv;
  signal?: AbortSignal;
}

export const scratchEnvironment = (scratch: string) => ({ HOLDSHORT_SCRATCH: scratch, CRUX_WORKSPACE: scratch });

/** Runs the plan's scorer, behind its launcher if it has one. */
export function runScorer(
  settings: Settings,
  { cwd, scratch, signal, env, seconds = settings.attempt_minutes * 60 }: ScorerCall,
): Promise<ShellRun> {
  const { scorer = "", launcher } = settings;
  const runner = launcher ? launcherRunner(launcher, plainRunner) : plainRunner;
  return runner.run(scorer, { cwd, env: { ...env, ...scratchEnvironment(scratch) }, seconds, signal });
}
