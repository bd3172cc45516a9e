export interface ShellOptions {
  cwd: string;
  seconds: number;
  env?: NodeJS.ProcessEnv;
  input?: string;
  signal?: AbortSignal;
  /** Gets the output as it comes. It is not masked. */
  onOutput?(stream: "stdout" | "stderr", chunk: Buffer): void;
  /** Aborting ends it as its time limit would. */
  cutShort?: AbortSignal;
  /** The output keeps its secrets, and the caller masks them. */
  isRaw?: boolean;
  /** Words that the command prints as its real work starts and ends. Only the time between them counts. */
  marks?: { start: string; end: string };
  /** How long it may take to print its start mark. There is no limit by default. */
  queueSeconds?: number;
}

export interface ShellRun {
  /** Null when a signal ended it. */
  code: number | null;
  killedBy: string | null;
  timedOut: boolean;
  /** False when it ended without printing its start mark. */
  started: boolean;
  /** It printed its start mark and not its end mark, though we did not end it. */
  cutOff?: boolean;
  /** The machine was suspended meanwhile. That time does not count toward the limit. */
  suspended?: boolean;
  seconds: number;
  stdout: string;
  stderr: string;
  /** Whether the start of stdout was dropped. */
  truncated: boolean;
}

/** The one way to start a user's shell command. It is held to a time limit, and all that it started is ended. */
export interface Runner {
  run(command: string, options: ShellOptions): Promise<ShellRun>;
}

export const succeeded = (run: ShellRun): boolean => run.code === 0 && !run.timedOut;

/** How a run that did not succeed ended, as the rest of a sentence. */
export function howItEnded(run: ShellRun): string {
  if (run.timedOut) return "ran past its time limit";
  return run.code === null ? `was killed by ${run.killedBy}` : `exited with code ${run.code}`;
}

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
