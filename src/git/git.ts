import { codeOf, environmentFault } from "../core/fault.js";
import { cleanEnvironment } from "../exec/environment.js";
import { type ProgramOptions, type ProgramRun, runProgram, runProgramSync } from "../exec/program.js";

export interface GitOptions extends Omit<ProgramOptions, "cwd"> {
  /** Blocks until git ends. That is faster for a short call, when there is nothing else to do. */
  quick?: boolean;
}

const NO_USER_PROGRAMS = ["-c", "core.hooksPath=/dev/null", "-c", "core.fsmonitor=false"];
// By default, `git status` rewrites the user's index, and a read in a partial clone may download files into it.
const READ_ONLY = { GIT_OPTIONAL_LOCKS: "0", GIT_NO_LAZY_FETCH: "1", GIT_TERMINAL_PROMPT: "0", LC_ALL: "C" };

/** Runs git in a folder. Only a missing git throws. */
export async function tryGit(
  folder: string,
  args: readonly string[],
  { env, quick, ...rest }: GitOptions = {},
): Promise<ProgramRun> {
  const options = { env: { ...cleanEnvironment(), ...READ_ONLY, ...env }, ...rest };
  try {
    return await (quick ? runProgramSync : runProgram)("git", ["-C", folder, ...NO_USER_PROGRAMS, ...args], options);
  } catch (thrown) {
    if (codeOf(thrown) !== "ENOENT") throw thrown;
    throw environmentFault("git was not found on PATH.", "Install git 2.31 or later.");
  }
}

/** Runs git, and reports a failure as a fault of the machine. */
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
