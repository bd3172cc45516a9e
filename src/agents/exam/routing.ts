import type { Caller } from "../../core/caller.js";
import { environmentFault, fault } from "../../core/fault.js";
import { command, say } from "../../core/message.js";
import { type Agent, agentName } from "../../plan/agent-name.js";
import { findContainment } from "./contain.js";
import type { Role } from "./exam.js";
import { familyOf } from "./identity.js";
import { type ExamRequest, runExam } from "./run-exam.js";
import { isSame, type Row, readScorecard, standingOf } from "./scorecard.js";

async function provisional(wanted: (row: Row) => boolean): Promise<Row[]> {
  const { rows } = readScorecard();
  const chosen = rows.filter(wanted);
  if (chosen.length === 0) return [];
  const containment = await findContainment();
  const standings = await Promise.all(chosen.map((row) => standingOf(row, rows, containment)));
  return chosen.filter((_, index) => standings[index]?.state === "provisional");
}

/** The provisional passes for a role. It throws when `auto` cannot work here. */
export async function shortlist(role: Role): Promise<Row[]> {
  if ((await findContainment()) === "none") {
    throw environmentFault(
      `\`${role}: auto\` screens agents, and here there is no containment for their code.`,
      `Install bubblewrap, or name the ${role} in the plan.`,
    );
  }
  const rows = await provisional((row) => row.role === role);
  if (rows.length > 0) return rows;
  throw fault(
    "screening",
    `\`${role}: auto\` has nothing to choose from: no agent has a provisional pass.`,
    say`Screen one, as with ${command(`agent screen --role ${role} claude`)}, or name the ${role} in the plan.`,
  );
}

/** Another model family than `avoid` first, since one family shares its blind spots; then the cheaper. Unknown is never first. */
export function ordered(rows: readonly Row[], avoid?: string): Row[] {
  const isOther = ({ identity }: Row) =>
    Number(avoid !== undefined && (familyOf(identity.agent, identity.model) ?? avoid) !== avoid);
  const price = ({ costUsd }: Row) => costUsd ?? Number.MAX_VALUE;
  return rows.toSorted((a, b) => isOther(b) - isOther(a) || price(a) - price(b));
}

/** Screens each again, in order, until one passes. The stored row only chose the order. */
export async function firstToPass(
  rows: readonly Row[],
  role: Role,
  caller: Caller & Pick<ExamRequest, "sandbox">,
): Promise<Row> {
  const reasons: string[] = [];
  for (const agent of rows.map(({ identity }) => identity.agent)) {
    caller.onProgress?.(`Screening ${agentName(agent)} as ${role}.`);
    const row = await runExam({ ...caller, agent, role, containment: "bubblewrap" });
    if (row.verdict === "pass") return row;
    reasons.push(`${agentName(agent)}: ${row.reason}`);
  }
  throw fault(
    "screening",
    `No ${role} passed a fresh screening, so the run did not start.\n${reasons.join("\n")}`,
    `Screen another, or name the ${role} in the plan.`,
  );
}

/** The stored pass of an agent that a plan names, if it has one. */
export const storedPass = async (agent: Agent, role: Role): Promise<Row | undefined> =>
  (await provisional((row) => isSame(row, agent, role)))[0];
