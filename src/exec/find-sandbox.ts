import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { quietly } from "../core/fault.js";
import { clip, oneLine } from "../core/wording.js";
import { findProgram } from "./find-program.js";
import { plainRunner } from "./plain-runner.js";
import { succeeded } from "./runner.js";
import { sandboxRunner } from "./sandbox-runner.js";

/** bubblewrap, as it works on this machine. */
export interface Sandbox {
  /** Whether it can lay a throwaway layer over the home folder, as it can from version 0.11. */
  overlay: boolean;
}

interface NoSandbox {
  problem: string;
  /** This process is in an agent's own sandbox, so that says nothing of the machine. */
  isInside?: boolean;
}

const isInsideAnother = () =>
  Object.keys(process.env).some((name) => /^(CODEX_SANDBOX|SANDBOX_RUNTIME)/.test(name)) ||
  /^(bwrap|codex)/.test(quietly(() => readFileSync("/proc/1/comm", "utf8")) ?? "");

const tried = new Map<string, Promise<Sandbox | NoSandbox>>();

/** It may be installed where the kernel does not allow it, so it is tried. */
async function trySandbox(): Promise<Sandbox | NoSandbox> {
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
  return { problem, isInside: isInsideAnother() };
}

export function findSandbox(): Promise<Sandbox | NoSandbox> {
  const key = `${process.env.PATH} ${homedir()}`;
  const found = tried.get(key) ?? trySandbox();
  tried.set(key, found);
  return found;
}
