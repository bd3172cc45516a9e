import { environmentFault } from "../core/fault.js";
import { some } from "../core/wording.js";
import { findProgram } from "../exec/find-program.js";
import { type Agent, HOST_NAMES, hostsIn } from "../plan/agent-name.js";
import type { Settings } from "../plan/settings.js";

/** A command of the user's is taken to be there, since only running it would tell. */
const isInstalled = (agent: Agent): boolean => "command" in agent || findProgram(agent.host) !== undefined;

/** For the owner, while the worker can still be changed. It is nothing if the plan names no host, or one that is here. */
export function missingWorkerNotes({ worker, worker_command }: Settings): string[] {
  const agent = hostsIn(worker).find((host) => !isInstalled(host));
  if (worker_command || !agent) return [];
  const others = HOST_NAMES.filter((host) => isInstalled({ host }));
  const choice = others.length > 0 ? `, or set \`worker\` to one that is: ${some(others)}` : " before the run";
  return [`Tell them that the worker, \`${agent.host}\`, is not installed here. They can install it${choice}.`];
}

/** Refuses a missing host before anything is spent. Later, a skeptic that cannot start would count against every result. */
export function requireInstalled(agent: Agent, role: string): void {
  if ("command" in agent || isInstalled(agent)) return;
  throw environmentFault(
    `The ${role}'s program, \`${agent.host}\`, was not found on PATH.`,
    `Install it, or name another ${role}.`,
  );
}
