import { commandLine } from "../../agents/command-line.js";
import type { Role } from "../../agents/exam/exam.js";
import { familyOf } from "../../agents/exam/identity.js";
import { firstToPass, ordered, shortlist, storedPass } from "../../agents/exam/routing.js";
import { casesOf } from "../../agents/exam/run-exam.js";
import type { Row } from "../../agents/exam/scorecard.js";
import { hostCaution } from "../../agents/host-caution.js";
import { requireInstalled } from "../../agents/installed.js";
import type { Caller } from "../../core/caller.js";
import type { Sandbox } from "../../exec/find-sandbox.js";
import { type Agent, type Agents, agentName, hostsIn } from "../../plan/agent-name.js";
import type { Settings } from "../../plan/settings.js";

type Screener = Caller & { sandbox: Sandbox | undefined };

/** Who may fill a role: the agent that the plan names, or under `auto` the provisional passes. */
export type Candidates = { role: Role } & ({ named: Agents } | { shortlist: Row[] });

/** The agents that a plan names for a role. A command outranks a name, since the skeleton names a worker. */
export function namedAgents(settings: Settings, role: Role): Agents | "auto" {
  const command = settings[`${role}_command`];
  if (command) return [{ command }];
  const name = settings[role] ?? settings.worker;
  if (name === "auto") return name;
  const [first, ...others] = hostsIn(name);
  if (!first) throw new Error(`The ${role} was not validated.`);
  return [first, ...others];
}

/** Found before the preview, so that only what the owner saw there is ever started. */
export async function candidatesFor(
  settings: Settings,
  roles: readonly Role[] = ["worker", "skeptic"],
): Promise<Candidates[]> {
  const all: Candidates[] = [];
  for (const role of roles.filter((each) => each === "worker" || settings.skeptics > 0)) {
    const named = namedAgents(settings, role);
    all.push(named === "auto" ? { role, shortlist: await shortlist(role) } : { role, named });
  }
  return all;
}

export function describeCandidates(candidates: Candidates, { mcp }: Settings): string {
  const describeAgent = (agent: Agent) => [commandLine(agent, { mcp }), hostCaution(agent) ?? []].flat().join("\n    ");
  if ("named" in candidates) return candidates.named.map(describeAgent).join("\n    and, while that is at its limit: ");
  const commands = ordered(candidates.shortlist).map(({ identity }) => `\n    ${describeAgent(identity.agent)}`);
  return `one of these, once it passes a fresh screening of ${casesOf(candidates.role) + 1} calls:${commands.join("")}`;
}

async function fill(candidates: Candidates, avoid: string | undefined, caller: Screener) {
  const row =
    "named" in candidates
      ? await storedPass(candidates.named[0], candidates.role)
      : await firstToPass(ordered(candidates.shortlist, avoid), candidates.role, caller);
  const [agent, ...others] = "named" in candidates ? candidates.named : [row?.identity.agent];
  if (!agent) throw new Error("A pass has an agent.");
  const screened = !row
    ? "It was not screened"
    : "named" in candidates
      ? `It has a provisional pass from ${row.time.slice(0, 10)}, and was not screened in this run`
      : `It passed a screening in this run (seed ${row.seed})`;
  return {
    agents: [agent, ...others] satisfies Agents,
    family: familyOf(agent, row?.identity.model),
    described: `The ${candidates.role}: ${[agent, ...others].map(agentName).join(", then ")}. ${screened}.`,
  };
}

/** The run's agents, and a line on each for the report. */
export async function selectAgents([workers, skeptics]: readonly Candidates[], caller: Screener) {
  if (!workers) throw new Error("A run has a worker.");
  if (skeptics && "named" in skeptics) for (const agent of skeptics.named) requireInstalled(agent, "skeptic");
  const worker = await fill(workers, undefined, caller);
  const skeptic = skeptics && (await fill(skeptics, worker.family, caller));
  return {
    worker: worker.agents,
    skeptic: skeptic?.agents,
    described: [worker, skeptic].flatMap((member) => member?.described ?? []),
  };
}

/** The same for a run that has no worker. */
export async function selectSkeptic([skeptics]: readonly Candidates[], caller: Screener) {
  if (skeptics && "named" in skeptics) for (const agent of skeptics.named) requireInstalled(agent, "skeptic");
  const skeptic = skeptics && (await fill(skeptics, undefined, caller));
  return { skeptic: skeptic?.agents, described: skeptic ? [skeptic.described] : [] };
}
