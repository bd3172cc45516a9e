import { commandLine } from "../agents/hosts.js";
import { requireInstalled } from "../agents/installed.js";
import { type Agent, agentName, readAgentName } from "../plan/agent-name.js";
import type { Settings } from "../plan/settings.js";
import type { Role } from "../screen/exam.js";
import { familyOf } from "../screen/identity.js";
import { firstToPass, ordered, shortlist, storedPass } from "../screen/routing.js";
import type { Row } from "../screen/scorecard.js";
import { casesOf } from "../screen/sit.js";
import type { Session } from "../system/session.js";

/** Who may fill a role: the agent that the plan names, or under `auto` the provisional passes. */
export type Part = { role: Role } & ({ named: Agent } | { shortlist: Row[] });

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

/** Found before the preview, so that only what the owner saw there is ever started. */
export async function partsOf(settings: Settings): Promise<Part[]> {
  const parts: Part[] = [];
  for (const role of settings.skeptics > 0 ? (["worker", "skeptic"] as const) : (["worker"] as const)) {
    const named = namedAgent(settings, role);
    parts.push(named === "auto" ? { role, shortlist: await shortlist(role) } : { role, named });
  }
  return parts;
}

export function describePart(part: Part): string {
  if ("named" in part) return commandLine(part.named);
  const commands = ordered(part.shortlist).map(({ identity }) => `\n    ${commandLine(identity.agent)}`);
  return `one of these, once it passes a fresh screening of ${casesOf(part.role) + 1} calls:${commands.join("")}`;
}

async function fill(part: Part, avoid: string | undefined, session: Session) {
  const row =
    "named" in part
      ? await storedPass(part.named, part.role)
      : await firstToPass(ordered(part.shortlist, avoid), part.role, session);
  const agent = "named" in part ? part.named : row?.identity.agent;
  if (!agent) throw new Error("A pass has an agent.");
  const screened = !row
    ? "It was not screened"
    : "named" in part
      ? `It has a provisional pass from ${row.time.slice(0, 10)}, and was not screened in this run`
      : `It passed a screening in this run (seed ${row.seed})`;
  return {
    agent,
    family: familyOf(agent, row?.identity.model),
    described: `The ${part.role}: ${agentName(agent)}. ${screened}.`,
  };
}

/** The run's agents, and a line on each for the report. */
export async function cast([workerPart, skepticPart]: readonly Part[], session: Session) {
  if (!workerPart) throw new Error("A run has a worker.");
  if (skepticPart && "named" in skepticPart) await requireInstalled(skepticPart.named, "skeptic");
  const worker = await fill(workerPart, undefined, session);
  const skeptic = skepticPart && (await fill(skepticPart, worker.family, session));
  return {
    worker: worker.agent,
    skeptic: skeptic?.agent,
    described: [worker, skeptic].flatMap((member) => member?.described ?? []),
  };
}
