import { type Agent, agentName } from "../plan/agent-name.js";
import type { Settings } from "../plan/settings.js";
import type { Session } from "../system/session.js";
import { namedAgent, rolesOf } from "./agents.js";

export const castingNotes = (_settings: Settings): string[] => [];

export const rehearsedWorker = (settings: Settings): Agent => namedAgent(settings, "worker") as Agent;

export async function castAgents(settings: Settings, _session: Session) {
  const [worker = rehearsedWorker(settings), skeptic] = rolesOf(settings).map(
    (role) => namedAgent(settings, role) as Agent,
  );
  return {
    worker,
    skeptic,
    described: [`Worker: ${agentName(worker)}`, ...(skeptic ? [`Skeptic: ${agentName(skeptic)}`] : [])],
  };
}
