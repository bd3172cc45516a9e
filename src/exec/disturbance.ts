import { howItEnded, type ShellRun } from "./runner.js";

/** Whether the text is a system's or git's word for a full disk. */
export const saysDiskIsFull = (text: string): boolean =>
  /\b(ENOSPC|EDQUOT)\b|no space left on device|disk quota exceeded|out of diskspace/i.test(text);

/** How a launcher lost the job, as the rest of a sentence. That says nothing about the command. */
export function howItWasLost(run: ShellRun): string | undefined {
  if (!run.started) return `never started: its launcher ${howItEnded(run)}`;
  // A job that outgrew what it asked for was not pre-empted.
  const outgrew = /DUE TO TIME LIMIT|out of memory|oom.kill/i.test(run.stderr);
  return run.cutOff && !outgrew ? `lost its job: its launcher ${howItEnded(run)}` : undefined;
}

/** Whether the machine, and not the command, shaped this run. It is then made again. */
export const wasDisturbed = (run: ShellRun): boolean => Boolean(run.suspended || howItWasLost(run));
