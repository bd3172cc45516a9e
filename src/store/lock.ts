import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { namesIn } from "./files.js";
import { isAbandoned, processTag } from "./process-id.js";

export type Lock = { release(): void } | { heldBy: string };

let taken = 0;

/** Whether a process that is alive holds this lock. */
export const isLocked = (folder: string, name: string): boolean =>
  namesIn(folder).some((entry) => entry.startsWith(`.holdshort-${name}-`) && !isAbandoned(entry));

/**
 * Each contender leaves a file of its own and then looks for others, so none ever has to break another's lock.
 * The file of a killed process is seen for what it is at once, which locks that go by age cannot do.
 */
export async function takeLock(folder: string, name: string, waitSeconds: number): Promise<Lock> {
  const prefix = `.holdshort-${name}-`;
  const mine = join(folder, `${prefix}${processTag()}-${taken++}`);
  const release = () => rmSync(mine, { force: true });
  for (const deadline = Date.now() + waitSeconds * 1000; ; await sleep(5 + Math.random() * 40)) {
    writeFileSync(mine, "");
    const others = namesIn(folder).filter((other) => other.startsWith(prefix) && join(folder, other) !== mine);
    const [holder] = others.filter((other) => !isAbandoned(other));
    for (const other of others.filter(isAbandoned)) rmSync(join(folder, other), { force: true });
    if (!holder) return { release };
    release();
    if (Date.now() >= deadline) return { heldBy: join(folder, holder) };
  }
}
