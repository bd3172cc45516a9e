import { spawn } from "node:child_process";
import { codeOf, environmentFault } from "../text/fault.js";

// A git hook sets these for its own repository. They would send each call, and each scorer, there.
const REPOSITORY_VARIABLES =
  /^GIT_(DIR|WORK_TREE|IMPLICIT_WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|PREFIX|GRAFT_FILE|SHALLOW_FILE|NAMESPACE|QUARANTINE_PATH|CONFIG|\w+_PATHSPECS)$/;

/** Our environment, less what ties git to one repository. */
export const cleanEnvironment = (): NodeJS.ProcessEnv =>
  Object.fromEntries(Object.entries(process.env).filter(([name]) => !REPOSITORY_VARIABLES.test(name)));

export interface GitOptions {
  env?: NodeJS.ProcessEnv;
  input?: string;
}

export interface GitRun {
  ok: boolean;
  stdout: string;
  stderr: string;
}

const NO_USER_PROGRAMS = ["-c", "core.hooksPath=/dev/null", "-c", "core.fsmonitor=false"];
// Without the first, `git status` rewrites the user's index; without the second, a read may download into their clone.
const READ_ONLY = { GIT_OPTIONAL_LOCKS: "0", GIT_NO_LAZY_FETCH: "1", GIT_TERMINAL_PROMPT: "0", LC_ALL: "C" };

/** Runs git in a folder. Only a missing git throws. */
export function tryGit(folder: string, args: readonly string[], { env, input }: GitOptions = {}): Promise<GitRun> {
  return new Promise((resolve, reject) => {
    const child = spawn("git", ["-C", folder, ...NO_USER_PROGRAMS, ...args], {
      env: { ...cleanEnvironment(), ...READ_ONLY, ...env },
      stdio: [input === undefined ? "ignore" : "pipe", "pipe", "pipe"],
    });
    const [stdout, stderr]: [Buffer[], Buffer[]] = [[], []];
    child.stdout?.on("data", (chunk: Buffer) => stdout.push(chunk));
    child.stderr?.on("data", (chunk: Buffer) => stderr.push(chunk));
    // If git stops reading, its exit code says why.
    child.stdin?.on("error", () => {}).end(input);
    child.on("error", (thrown) => {
      const missing = environmentFault("git was not found on PATH.", "Install git 2.31 or later.");
      reject(codeOf(thrown) === "ENOENT" ? missing : thrown);
    });
    child.on("close", (code) => {
      resolve({
        ok: code === 0,
        stdout: Buffer.concat(stdout).toString(),
        stderr: Buffer.concat(stderr).toString().trim(),
      });
    });
  });
}

/** Runs git where it has no reason to fail, so a failure is the machine's. */
export async function git(folder: string, args: readonly string[], options?: GitOptions): Promise<string> {
  const { ok, stdout, stderr } = await tryGit(folder, args, options);
  if (ok) return stdout;
  throw environmentFault(
    `git ${args.find((arg) => /^[a-z][a-z-]*$/.test(arg))} failed in ${folder}:\n${stderr}`,
    "Mend what git reports, then try again.",
  );
}

/** The records of git's `-z` output. */
export const records = (output: string): string[] => (output === "" ? [] : output.slice(0, -1).split("\0"));

export async function gitConfig(folder: string, key: string): Promise<string | undefined> {
  return (await tryGit(folder, ["config", "--get", key])).stdout.trim() || undefined;
}
