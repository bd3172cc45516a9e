import { randomUUID } from "node:crypto";
import type { Settings } from "../plan/settings.js";
import { runShell, type ShellRun } from "../system/shell.js";
import { shellWord } from "../text/printable.js";

export interface ScorerCall {
  cwd: string;
  /** An empty folder. */
  scratch: string;
  seconds?: number;
  signal?: AbortSignal;
}

export const scratchEnvironment = (scratch: string) => ({ HOLDSHORT_SCRATCH: scratch, CRUX_WORKSPACE: scratch });

/** Runs the plan's scorer. Behind a launcher it announces its own start and end, so that a queue's time is not counted. */
export function runScorer(
  settings: Settings,
  { cwd, scratch, signal, seconds = settings.attempt_minutes * 60 }: ScorerCall,
): Promise<ShellRun> {
  const { scorer = "", launcher } = settings;
  const options = { cwd, env: scratchEnvironment(scratch), seconds, signal };
  if (!launcher) return runShell(scorer, options);
  const id = randomUUID();
  // The mark is put together by printf, so a launcher that echoes its arguments does not print it.
  const say = (word: string) => `printf 'holdshort-%s-%s\\n' ${word} ${id} >&2`;
  const script = `${say("start")}; sh -c "$1"; code=$?; ${say("end")}; exit $code`;
  const marks = { start: `holdshort-start-${id}`, end: `holdshort-end-${id}` };
  return runShell(`${launcher} sh -c ${shellWord(script)} sh ${shellWord(scorer)}`, { ...options, marks });
}
