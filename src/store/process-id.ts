import { readFileSync } from "node:fs";
import { hostname } from "node:os";
import { sha256 } from "../core/digest.js";
import { codeOf } from "../core/fault.js";

/** Tells this machine from another without giving its name away. */
export const hostId = (): string => sha256(hostname()).slice(0, 6);

/** When a process started, where /proc tells. With its id, that names it even after ids are reused. */
function startOf(pid: number): string {
  try {
    const [state, ...rest] = readFileSync(`/proc/${pid}/stat`, "utf8")
      .replace(/^.*\) /s, "")
      .split(" ");
    return state === "Z" ? "ended" : (rest[18] ?? "0");
  } catch {
    return "0";
  }
}

/** Part of a file name that says which process made the file. */
export const processTag = (): string => `${hostId()}-${process.pid}-${startOf(process.pid)}`;

/** Whether the name holds the tag of a process on this machine that has ended. */
export function isAbandoned(name: string): boolean {
  const [, host, pid, start] = /([0-9a-f]{6})-(\d+)-(\d+)-\w+$/.exec(name) ?? [];
  if (host !== hostId()) return false;
  try {
    process.kill(Number(pid), 0);
  } catch (thrown) {
    return codeOf(thrown) === "ESRCH";
  }
  return startOf(Number(pid)) !== start;
}
