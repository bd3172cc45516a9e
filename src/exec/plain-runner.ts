import { spawn } from "node:child_process";
import { fault, quietly } from "../core/fault.js";
import { cleanEnvironment } from "./environment.js";
import { openPipes } from "./pipes.js";
import type { Runner, ShellOptions, ShellRun } from "./runner.js";
import { maskedRun } from "./secrets.js";
import { Stopwatch } from "./stopwatch.js";
import { Tail } from "./tail.js";

const OUTPUT_BYTES = 8 * 1024 * 1024;
const STDERR_BYTES = 256 * 1024;
/** How long to wait for more output after a command has ended. */
const TRAILING_MS = 250;
/** How long a command has to obey SIGTERM. */
const GRACE_MS = 3000;

// Descriptor 3 closes when we die, even by SIGKILL. The watcher then ends the group, so nothing outlives us.
const WATCHED = `( { read _ <&3; trap '' TERM; kill -TERM 0; sleep 3; kill -KILL 0; } >/dev/null 2>&1 & )
exec /bin/sh -c "$1" 3<&-`;

export const interruption = () => fault("interrupted", "Interrupted.", "Run the command again when you are ready.");

function atMost(promise: Promise<unknown>, milliseconds: number): Promise<void> {
  return new Promise((resolve) => {
    // One more turn of the loop reads whatever is already in a pipe.
    const timer = setTimeout(() => setImmediate(resolve), milliseconds);
    void promise.then(() => resolve(clearTimeout(timer)));
  });
}

/** Runs a user's shell command in a process group of its own, and leaves none of that group behind. */
async function runShell(command: string, options: ShellOptions): Promise<ShellRun> {
  const { cwd, signal } = options;
  if (signal?.aborted) throw interruption();
  const tails = { stdout: new Tail(OUTPUT_BYTES), stderr: new Tail(STDERR_BYTES) };
  const stopwatch = new Stopwatch(options.seconds, options.marks);
  const pipes = openPipes(options.input ?? "", (stream, chunk) => {
    tails[stream].add(chunk);
    stopwatch.listen(stream, chunk);
    options.onOutput?.(stream, chunk);
  });
  const env = { ...cleanEnvironment(), PWD: cwd, ...options.env };
  if (!options.marks) stopwatch.start();
  else if (options.queueSeconds !== undefined) stopwatch.queue(options.queueSeconds);
  const child = spawn("/bin/sh", ["-c", WATCHED, "sh", command], {
    cwd,
    env,
    detached: true,
    stdio: [...pipes.stdio, "pipe"],
  });
  pipes.handOver();
  const exited = new Promise((resolve, reject) => child.once("exit", resolve).once("error", reject));
  // The group may be gone already.
  const kill = (how: NodeJS.Signals) => quietly(() => child.pid && process.kill(-child.pid, how));

  for (const ending of [signal, options.cutShort]) ending?.addEventListener("abort", stopwatch.expire);
  try {
    const cut = await Promise.race([exited.then(() => false), stopwatch.expired.then(() => true)]);
    const ended = performance.now();
    if (cut) kill("SIGTERM");
    await atMost(Promise.all([exited, pipes.drained]), cut ? GRACE_MS : TRAILING_MS);
    if (signal?.aborted) throw interruption();
    const run = {
      code: child.exitCode,
      killedBy: child.signalCode,
      timedOut: cut,
      started: stopwatch.started,
      cutOff: stopwatch.isOpen && !cut && child.exitCode !== 0,
      suspended: stopwatch.wasSuspended,
      seconds: stopwatch.secondsAt(ended),
      stdout: stopwatch.unmarked(tails.stdout.text()),
      stderr: stopwatch.unmarked(tails.stderr.text()),
      truncated: tails.stdout.truncated,
    };
    return options.isRaw ? run : maskedRun(run);
  } finally {
    stopwatch.cancel();
    signal?.removeEventListener("abort", stopwatch.expire);
    kill("SIGKILL");
    child.stdio[3]?.destroy();
    pipes.close();
  }
}

/** Runs a command as it is, with our own rights. */
export const plainRunner: Runner = { run: runShell };
