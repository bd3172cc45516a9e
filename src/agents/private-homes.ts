import { cpSync, mkdirSync, realpathSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type { Mount, SandboxPolicy } from "../exec/sandbox-runner.js";
import type { Agent } from "../plan/agent-name.js";
import { isDirectory, isFile, namesIn } from "../store/files.js";
import { copy, kilobytesOf } from "../workspace/file-tools.js";
import { makeWorkFolder, removeFolder } from "../workspace/work-folder.js";
import { hostFolders } from "./host-folders.js";

/** A host renews its sign-in as it works, and the old one may then be void. So these alone are the owner's own files. */
const SIGN_IN = /^(\.credentials|auth|oauth_creds|google_accounts|gemini-credentials)\.json$/;
/** Earlier conversations, and what a host remembers from them. */
const PAST =
  /^(projects|(archived_)?sessions|memor(y|ies)|history.*|todos|tasks|plans|file-history|shell[-_]snapshots|session-env|snapshot|storage|debug|logs?|\.?tmp|locks|backups|.*\.(sqlite|db)(-\w+)?)$/;
/** Anything larger is shown read-only, and not copied. */
const MOST_KILOBYTES = 4096;

/** Fills `own` from a host's folder, and gives the mounts that put it in that folder's place. */
async function standIn(folder: string, own: string): Promise<Mount[]> {
  const mounts: Mount[] = [{ path: folder, from: own, as: "writable" }];
  mkdirSync(own);
  const isCopyable = (name: string) => isFile(join(folder, name)) || isDirectory(join(folder, name));
  for (const name of namesIn(folder).filter((entry) => !PAST.test(entry) && isCopyable(entry))) {
    const [path, to] = [join(folder, name), join(own, name)];
    const from = realpathSync(path);
    const isLarge = (await kilobytesOf("/", [from]).catch(() => Number.POSITIVE_INFINITY)) > MOST_KILOBYTES;
    if (SIGN_IN.test(name) || isLarge) {
      if (isFile(from)) writeFileSync(to, "");
      mounts.push({ path, from, as: isLarge ? "read-only" : "writable" });
    } else await copy(from, to);
  }
  return mounts;
}

/**
 * Lends a policy under which a host's folders are throwaway copies. So one call leaves nothing for the next, and nothing
 * changes the owner's instructions or settings. A command of the user's may start any host, and gets them all.
 */
export async function withPrivateHomes<T>(
  agent: Agent,
  policy: SandboxPolicy,
  use: (policy: SandboxPolicy, env: NodeJS.ProcessEnv) => Promise<T>,
): Promise<T> {
  const all = hostFolders();
  if ("host" in agent) for (const folder of all[agent.host]) mkdirSync(folder, { recursive: true });
  const folders = ("host" in agent ? all[agent.host] : Object.values(all).flat()).filter(isDirectory);
  if (folders.length === 0) return use(policy, {});
  const copies = await makeWorkFolder();
  try {
    const mounts: Mount[] = [];
    for (const [at, folder] of folders.entries())
      mounts.push(...(await standIn(realpathSync(folder), join(copies, `${at}`))));
    // Claude Code replaces this file by renaming, which needs a folder that it can write.
    const [claudes, beside] = [folders.indexOf(all.claude[0]), join(homedir(), ".claude.json")];
    const movesFile = claudes >= 0 && !process.env.CLAUDE_CONFIG_DIR;
    if (movesFile && isFile(beside)) cpSync(beside, join(copies, `${claudes}`, ".claude.json"), { dereference: true });
    return await use(
      { ...policy, mounts: [...mounts, ...policy.mounts] },
      movesFile ? { CLAUDE_CONFIG_DIR: all.claude[0] } : {},
    );
  } finally {
    await removeFolder(copies);
  }
}
