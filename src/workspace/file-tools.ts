import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { environmentFault } from "../core/fault.js";
import { withSystemPath } from "../exec/environment.js";
import { runProgram } from "../exec/program.js";
import { records } from "../git/git.js";

// On a large folder, the system's own programs are several times as fast as Node.

const PATHS_A_CALL = 200;
/** Longer than a tick of the clock that stamps files. */
const TICK_MS = 15;

export const nextTick = (): Promise<void> => sleep(TICK_MS);

async function runTool(cwd: string, name: string, args: string[]): Promise<string> {
  const { ok, stdout, stderr } = await runProgram(name, args, { cwd, env: withSystemPath() });
  if (ok) return stdout;
  throw environmentFault(
    `What \`prepare\` or \`build\` made could not be kept as it was: ${stderr}`,
    "Check the free space in the work folder.",
  );
}

/** Runs a program on many paths of a folder, a share at a time. */
async function onPaths(top: string, name: string, paths: readonly string[], args: (share: string[]) => string[]) {
  let output = "";
  for (let from = 0; from < paths.length; from += PATHS_A_CALL)
    output += await runTool(top, name, args(paths.slice(from, from + PATHS_A_CALL).map((path) => `./${path}`)));
  return output;
}

export async function copy(from: string, to: string): Promise<void> {
  mkdirSync(dirname(to), { recursive: true });
  await runTool("/", "cp", ["-pPR", from, to]);
}

/** Writes a file that is older than anything that is changed afterwards. */
export async function mark(marker: string): Promise<void> {
  writeFileSync(marker, "");
  await nextTick();
}

/** What has changed at or below these paths since the marker was written. A folder comes before what is in it. */
export async function changedSince(marker: string, top: string, paths: readonly string[]): Promise<string[]> {
  const found = await onPaths(top, "find", paths, (share) => [...share, "-cnewer", marker, "-print0"]);
  return records(found).map((path) => path.slice(2));
}

export async function kilobytesOf(top: string, paths: readonly string[]): Promise<number> {
  const sizes = (await onPaths(top, "du", paths, (share) => ["-sk", ...share])).match(/^\d+/gm) ?? [];
  return sizes.reduce((sum, size) => sum + Number(size), 0);
}
