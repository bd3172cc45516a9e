import { type StdioOptions, spawn, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { quietly } from "../core/fault.js";

// Our own tools, such as git, get their arguments as a list and no shell. Users' commands go through a `Runner`.

export interface ProgramOptions {
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  input?: string;
  /** A program that prints more than this is ended. What it had printed is kept. */
  mostBytes?: number;
}

export interface ProgramRun {
  ok: boolean;
  stdout: string;
  stderr: string;
}

/** Runs a program to its end. It rejects only when the program cannot be started. */
export function runProgram(
  name: string,
  args: readonly string[],
  { input, mostBytes = Number.POSITIVE_INFINITY, ...options }: ProgramOptions = {},
): Promise<ProgramRun> {
  return new Promise((resolve, reject) => {
    const child = spawn(name, args, { ...options, stdio: [input === undefined ? "ignore" : "pipe", "pipe", "pipe"] });
    const [stdout, stderr]: [Buffer[], Buffer[]] = [[], []];
    let bytes = 0;
    child.stdout?.on("data", (chunk: Buffer) => {
      stdout.push(chunk);
      bytes += chunk.length;
      if (bytes > mostBytes) child.kill();
    });
    child.stderr?.on("data", (chunk: Buffer) => stderr.push(chunk));
    // If it stops reading, its exit code says why.
    child.stdin?.on("error", () => {}).end(input);
    child.on("error", reject).on("close", (code) => {
      resolve({
        ok: code === 0,
        stdout: Buffer.concat(stdout).toString(),
        stderr: Buffer.concat(stderr).toString().trim(),
      });
    });
  });
}

/** Blocks until the program ends. This avoids loading Node's streams, which is much of a quick command's time. */
export function runProgramSync(
  name: string,
  args: readonly string[],
  options: Omit<ProgramOptions, "mostBytes"> = {},
): ProgramRun {
  // Node ends a piped stdin with a socket call, which a sandbox with no network, such as Codex's, denies.
  const stdio: StdioOptions = [options.input === undefined ? "ignore" : "pipe", "pipe", "pipe"];
  const run = spawnSync(name, args, { ...options, stdio, encoding: "utf8", maxBuffer: Number.POSITIVE_INFINITY });
  if (run.error) throw run.error;
  return { ok: run.status === 0, stdout: run.stdout, stderr: run.stderr.trim() };
}

/** Keeps this process, and those that it starts, on the processor that it is on. Only Linux can. */
export function stayOnProcessor(): void {
  quietly(() => {
    const processor = readFileSync("/proc/self/stat", "utf8").replace(/.*\) /s, "").split(" ")[36] ?? "";
    runProgramSync("taskset", ["-pc", processor, `${process.pid}`]);
  });
}
