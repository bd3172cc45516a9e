import { Script } from "node:vm";
import { codeOf, unreadable } from "../../core/fault.js";

function cpuSecondsSince(start: NodeJS.CpuUsage): number {
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6;
}

/**
 * Runs a user's pattern, which may never end, for at most so much processor time. Only `vm`'s watchdog can stop one,
 * and that goes by the wall clock. So when it fires early, on a busy or suspended machine, the work is done again.
 */
export function withCpuLimit<T>(work: () => T, fix: string, seconds = 3): T {
  const call = new Script("work()");
  for (let timeout = Math.ceil(seconds * 1250); ; timeout *= 2) {
    const start = process.cpuUsage();
    try {
      return call.runInNewContext({ work }, { timeout, displayErrors: false }) as T;
    } catch (thrown) {
      if (codeOf(thrown) !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw thrown;
      if (cpuSecondsSince(start) >= seconds)
        throw unreadable(`Reading it took longer than the limit of ${seconds} s.`, fix);
    }
  }
}
