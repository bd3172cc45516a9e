import { randomBytes } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { quietly } from "../core/fault.js";

/**
 * An environment variable that marks every process a command starts, even one that leaves the process group, as under
 * `setsid` or `timeout`. Finding them needs `/proc`. Without it, only the group is ended.
 */
export class ProcessTag {
  readonly #name = `HOLDSHORT_TAG_${randomBytes(8).toString("hex")}`;
  readonly env = { [this.#name]: "1" };

  endAll(): void {
    // A process may start another just before it is ended.
    for (let round = 0; round < 5; round++) if (this.#endEach() === 0) return;
  }

  #endEach(): number {
    const pids = process.platform === "linux" ? readdirSync("/proc").filter((name) => /^\d+$/.test(name)) : [];
    const isTagged = (pid: string) => readFileSync(`/proc/${pid}/environ`).includes(`${this.#name}=`);
    // One may have ended, or be another user's.
    return pids.filter((pid) => quietly(() => isTagged(pid) && process.kill(Number(pid), "SIGKILL"))).length;
  }
}
