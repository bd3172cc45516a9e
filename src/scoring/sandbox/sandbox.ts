import { homedir } from "node:os";
import { diagnose, type Problem, warning } from "../../core/diagnostic.js";
import { environmentFault } from "../../core/fault.js";
import { clip, oneLine } from "../../core/wording.js";
import { findProgram } from "../../exec/find-program.js";
import { plainRunner } from "../../exec/plain-runner.js";
import { succeeded } from "../../exec/runner.js";
import { sandboxRunner } from "../../exec/sandbox-runner.js";
import type { Settings } from "../../plan/settings.js";

/** bubblewrap, as it works on this machine. */
export interface Sandbox {
  /** Whether it can lay a throwaway layer over the home folder, as it can from version 0.11. */
  overlay: boolean;
}

const tried = new Map<string, Promise<Sandbox | { problem: string }>>();

/** It may be installed where the kernel does not allow it, so it is tried. */
async function trySandbox(): Promise<Sandbox | { problem: string }> {
  if (!findProgram("bwrap"))
    return { problem: process.platform === "linux" ? "bubblewrap is not installed" : "it needs Linux" };
  let problem = "";
  for (const overlay of [true, false]) {
    // An overlay can start and yet refuse writes, in a folder whose group is not the user's first.
    const command = overlay ? "mkdir -p ~/.cache/holdshort-trial" : "true";
    const runner = sandboxRunner({ network: false, overlay, needs: [], mounts: [] }, plainRunner);
    const run = await runner.run(command, { cwd: "/", seconds: 60 });
    if (succeeded(run)) return { overlay };
    problem = `bubblewrap is not allowed here (${clip(oneLine(run.stderr), 200)})`;
  }
  return { problem };
}

function findSandbox(): Promise<Sandbox | { problem: string }> {
  const key = `${process.env.PATH} ${homedir()}`;
  const found = tried.get(key) ?? trySandbox();
  tried.set(key, found);
  return found;
}

/** The sandbox that a plan gets here, if any. With `sandbox: on`, having none is an error. */
export async function sandboxFor({ sandbox = "auto" }: Settings): Promise<Sandbox | undefined> {
  if (sandbox === "off") return undefined;
  const found = await findSandbox();
  if (!("problem" in found)) return found;
  if (sandbox === "auto") return undefined;
  throw environmentFault(
    `The plan has \`sandbox: on\`, and there is no sandbox here: ${found.problem}.`,
    "Install or allow bubblewrap, or set `sandbox: auto`.",
  );
}

/** Says so when `auto` found none. */
export async function sandboxWarnings({ sandbox = "auto" }: Settings): Promise<Problem[]> {
  const found = sandbox === "auto" ? await findSandbox() : undefined;
  if (!found || !("problem" in found)) return [];
  const message = `There is no sandbox here, since ${found.problem}. Workers and the scorer run with your rights.`;
  return [diagnose("sandbox", warning(message, "Install or allow bubblewrap; or set `sandbox: off` to accept that."))];
}

/** A launcher may start the scorer on a machine that has no bubblewrap, so only `on` asks for it there. */
export const isScorerSandboxed = ({ launcher, sandbox }: Settings): boolean => !launcher || sandbox === "on";

/** What is enforced, for the owner. */
export function describeSandbox(settings: Settings): string {
  const { hidden, network, writable } = settings;
  const agents = `Agents write only their workspace and their host's sign-in${hidden.length > 0 ? ", and cannot read hidden data" : ""}.`;
  if (!isScorerSandboxed(settings)) return `${agents} The scorer runs behind its launcher, with no sandbox.`;
  const keeps = writable.length > 0 ? `keeps only ${writable.join(", ")}` : "keeps nothing";
  return `${agents} The scorer cannot change frozen files, has ${network ? "the" : "no"} network, and ${keeps} from one run to the next.`;
}
