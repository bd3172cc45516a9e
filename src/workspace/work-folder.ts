import { mkdirSync, mkdtempSync, realpathSync } from "node:fs";
import { rmdir } from "node:fs/promises";
import { homedir, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { environmentFault, messageOf } from "../core/fault.js";
import { withSystemPath } from "../exec/environment.js";
import { runProgram } from "../exec/program.js";
import { ancestors, isDirectory, isInside, namesIn } from "../store/files.js";
import { isAbandoned, processTag } from "../store/process-id.js";

function cacheFolder(): string {
  const usual = join(homedir(), process.platform === "darwin" ? "Library/Caches" : ".cache");
  return join(process.env.XDG_CACHE_HOME || usual, "holdshort");
}

/** Where workspaces go. Never inside the checkout, where tools would find the owner's `node_modules` and config. */
export function workRoot(checkout: string | undefined): string {
  const chosen = process.env.HOLDSHORT_WORK_DIR;
  const root = chosen ? resolve(chosen) : cacheFolder();
  if (!checkout || !isInside(realpathSync(ancestors(root).find(isDirectory) ?? "/"), checkout)) return root;
  if (!chosen) return join(tmpdir(), `holdshort-${process.getuid?.()}`);
  throw environmentFault(`HOLDSHORT_WORK_DIR (${root}) lies inside the checkout.`, "Point it at a folder outside.");
}

/** Never fails: a later command sweeps up a folder that cannot be removed now. */
export async function removeFolder(path: string): Promise<void> {
  const succeeds = (work: Promise<unknown>) =>
    work.then(
      () => true,
      () => false,
    );
  const tool = (name: string, ...args: string[]) =>
    runProgram(name, [...args, path], { env: withSystemPath() }).catch(() => undefined);
  // An empty folder needs no process. On a large one, `rm` is several times as fast as Node's own.
  if ((await succeeds(rmdir(path))) || (await tool("rm", "-rf"))?.ok) return;
  // Some tools leave read-only folders behind.
  await tool("chmod", "-R", "u+w");
  await tool("rm", "-rf");
}

/** Makes a folder among the workspaces. Those that killed processes left are removed first. */
export async function inWorkRoot(checkout: string | undefined, make: (root: string) => string): Promise<string> {
  const root = workRoot(checkout);
  const abandoned = namesIn(root).filter((name) => name.startsWith("work-") && isAbandoned(name));
  await Promise.all(abandoned.map((name) => removeFolder(join(root, name))));
  try {
    mkdirSync(root, { recursive: true, mode: 0o700 });
    return realpathSync(make(root));
  } catch (thrown) {
    throw environmentFault(
      `No workspace can be made in ${root}: ${messageOf(thrown)}`,
      "Set HOLDSHORT_WORK_DIR to a folder outside the checkout that can be written. In an agent's sandbox, such as Codex's, that is usually one under /tmp.",
    );
  }
}

/** A new private folder outside the checkout. */
export const makeWorkFolder = (checkout?: string): Promise<string> =>
  inWorkRoot(checkout, (root) => mkdtempSync(join(root, `work-${processTag()}-`)));
