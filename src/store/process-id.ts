import { readFileSync, readlinkSync } from "node:fs";
import { hostname } from "node:os";
import { sha256 } from "../core/digest.js";
import { codeOf, quietly } from "../core/fault.js";

/** Tells this machine from another without giving its name away. */
export const hostId = (): string => sha256(hostname()).slice(0, 6);

/** When a process started, where /proc tells. With its id, that names it even after ids are reused. */
function startOf(pid: number): string {
  const stat = quietly(() => readFileSync(`/proc/${pid}/stat`, "utf8")) ?? "";
  const [state, ...rest] = stat.replace(/^.*\) /s, "").split(" ");
  return state === "Z" ? "ended" : (rest[18] ?? "0");
}

/** Process ids mean nothing outside their namespace, and a container or a sandbox may share the machine's name. */
const pidNamespace = () => quietly(() => `ns${readlinkSync("/proc/self/ns/pid").replace(/\D/g, "")}-`) ?? "";

/** Part of a file name that says which process made the file. */
export const processTag = (): string => `${pidNamespace()}${hostId()}-${process.pid}-${startOf(process.pid)}`;

/** Whether the name holds the tag of a process that has ended. Of one that is out of sight, that cannot be said. */
export function isAbandoned(name: string): boolean {
  const [, namespace, host, pid, start] = /(ns\d+-)?([0-9a-f]{6})-(\d+)-(\d+)-\w+$/.exec(name) ?? [];
  if (host !== hostId() || (namespace && namespace !== pidNamespace())) return false;
  try {
    process.kill(Number(pid), 0);
  } catch (thrown) {
    return codeOf(thrown) === "ESRCH";
  }
  return startOf(Number(pid)) !== start;
}
