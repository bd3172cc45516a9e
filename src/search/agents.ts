import { type Agent, readAgentName } from "../plan/agent-name.js";
import type { Settings } from "../plan/settings.js";

export type Role = "worker" | "skeptic";

/** The agent that a plan names for a role. A command outranks a name, since the skeleton names a worker. */
export function namedAgent(settings: Settings, role: Role): Agent | "auto" {
  const command = settings[`${role}_command`];
  if (command) return { command };
  const name = settings[role] ?? settings.worker;
  if (name === "auto") return name;
  const agent = readAgentName(name);
  if ("problem" in agent) throw new Error(`The ${role} was not validated: ${agent.problem}.`);
  return agent;
}

export const rolesOf = (settings: Settings): Role[] => (settings.skeptics > 0 ? ["worker", "skeptic"] : ["worker"]);
