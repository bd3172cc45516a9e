import type { Role } from "../../agents/exam/exam.js";
import { familyOf } from "../../agents/exam/identity.js";
import { firstToPass, ordered, shortlist, storedPass } from "../../agents/exam/routing.js";
import { casesOf } from "../../agents/exam/run-exam.js";
import type { Row } from "../../agents/exam/scorecard.js";
import { hostCaution } from "../../agents/host-caution.js";
import { commandLine } from "../../agents/hosts.js";
import { requireInstalled } from "../../agents/installed.js";
import type { Caller } from "../../core/caller.js";
import { type Agent, agentName, readAgentName } from "../../plan/agent-name.js";
import type { Settings } from "../../plan/settings.js";

/** Who may fill a role: the agent that the plan names, or under `auto` the provisional passes. */
export type Candidates = { role: Role } & ({ named: Agent } | { shortlist: Row[] });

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
export async function candidatesFor(
  settings: Settings,
  roles: readonly Role[] = ["worker", "skeptic"],
): Promise<Candidates[]> {
  const all: Candidates[] = [];
  for (const role of roles.filter((each) => each === "worker" || settings.skeptics > 0)) {
    const named = namedAgent(settings, role);
    all.push(named === "auto" ? { role, shortlist: await shortlist(role) } : { role, named });
  }
  return all;
}

const describeAgent = (agent: Agent) => [commandLine(agent), hostCaution(agent) ?? []].flat().join("\n    ");

export function describeCandidates(candidates: Candidates): string {
  if ("named" in candidates) return describeAgent(candidates.named);
  const commands = ordered(candidates.shortlist).map(({ identity }) => `\n    ${describeAgent(identity.agent)}`);
  return `one of these, once it passes a fresh screening of ${casesOf(candidates.role) + 1} calls:${commands.join("")}`;
}

async function fill(candidates: Candidates, avoid: string | undefined, caller: Caller) {
  const row =
    "named" in candidates
      ? await storedPass(candidates.named, candidates.role)
      : await firstToPass(ordered(candidates.shortlist, avoid), candidates.role, caller);
  const agent = "named" in candidates ? candidates.named : row?.identity.agent;
  if (!agent) throw new Error("A pass has an agent.");
  const screened = !row
    ? "It was not screened"
    : "named" in candidates
      ? `It has a provisional pass from ${row.time.slice(0, 10)}, and was not screened in this run`
      : `It passed a screening in this run (seed ${row.seed})`;
  return {
    agent,
    family: familyOf(agent, row?.identity.model),
    described: `The ${candidates.role}: ${agentName(agent)}. ${screened}.`,
  };
}

/** The run's agents, and a line on each for the report. */
export async function selectAgents([workers, skeptics]: readonly Candidates[], caller: Caller) {
  if (!workers) throw new Error("A run has a worker.");
  if (skeptics && "named" in skeptics) requireInstalled(skeptics.named, "skeptic");
  const worker = await fill(workers, undefined, caller);
  const skeptic = skeptics && (await fill(skeptics, worker.family, caller));
  return {
    worker: worker.agent,
    skeptic: skeptic?.agent,
    described: [worker, skeptic].flatMap((member) => member?.described ?? []),
  };
}

/** The same for a run that has no worker. */
export async function selectSkeptic([skeptics]: readonly Candidates[], caller: Caller) {
  if (skeptics && "named" in skeptics) requireInstalled(skeptics.named, "skeptic");
  const skeptic = skeptics && (await fill(skeptics, undefined, caller));
  return { skeptic: skeptic?.agent, described: skeptic ? [skeptic.described] : [] };
}
