import { randomBytes } from "node:crypto";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Caller } from "../../core/caller.js";
import { environmentFault, messageOf } from "../../core/fault.js";
import { interruption } from "../../exec/plain-runner.js";
import { ancestors, isFile, namesIn } from "../../store/files.js";
import { writeWhole } from "../../store/write.js";
import type { Workspace } from "../../workspace/workspace.js";
import type { Outlook } from "../ports.js";

// A worker's `try` is judged by the search itself, outside the host's sandbox. They talk through plain files,
// since a host may deny sockets, variables, and writing anywhere but in the worker's folder.

/** It lies beside a worker's checkout while someone is there to answer. */
const SIGN = "takes-tries";
const REQUEST = /^\.holdshort-try-[0-9a-f]+$/;
const POLL_MS = 50;

/** Answers each `holdshort try` in a workspace for as long as the work lasts. */
export async function answeringTries<T>(
  { home, top }: Workspace,
  answer: () => Promise<Outlook>,
  work: () => Promise<T>,
): Promise<T> {
  const requests = () => namesIn(top).filter((name) => REQUEST.test(name));
  const over = new AbortController();
  const serve = async () => {
    while (!over.signal.aborted) {
      const asked = requests();
      for (const name of asked) rmSync(join(top, name), { recursive: true, force: true });
      const outlook =
        asked.length > 0 && (await answer().catch((thrown) => ({ status: "undecided", reason: messageOf(thrown) })));
      for (const name of asked) writeWhole(join(home, name), JSON.stringify(outlook));
      await sleep(POLL_MS, undefined, { signal: over.signal }).catch(() => {});
    }
  };
  writeFileSync(join(home, SIGN), "");
  // A desk that fails leaves the worker without an answer, and must not end the night.
  const served = serve().catch(() => rmSync(join(home, SIGN), { force: true }));
  try {
    return await work();
  } finally {
    over.abort();
    await served;
    for (const path of [join(home, SIGN), ...requests().map((name) => join(top, name))])
      rmSync(path, { recursive: true, force: true });
  }
}

/** The top of the worker's checkout that this folder is in. Undefined anywhere else. */
export const deskFor = (cwd: string): string | undefined =>
  ancestors(cwd).find((folder) => isFile(join(dirname(folder), SIGN)));

export async function askSearch(top: string, { signal, onProgress }: Caller): Promise<Outlook> {
  const name = `.holdshort-try-${randomBytes(8).toString("hex")}`;
  const reply = join(dirname(top), name);
  writeFileSync(join(top, name), "");
  onProgress?.("The search is judging your files. Do not edit them until this ends.");
  while (!isFile(reply)) {
    if (signal?.aborted) throw interruption();
    if (!isFile(join(dirname(top), SIGN)))
      throw environmentFault("The search no longer answers.", "Go on without `try`.");
    await sleep(POLL_MS);
  }
  return JSON.parse(readFileSync(reply, "utf8"));
}
