import { approval } from "../checks/approval.js";
import { baselineFresh } from "../checks/baseline-fresh.js";
import { baselineReproduces } from "../checks/baseline-reproduces.js";
import { controlsHold } from "../checks/controls-hold.js";
import { objectiveSource } from "../checks/objective-source.js";
import { conditionsOf } from "../plan/verifiables.js";
import type { Session } from "../system/session.js";
import { type Diagnostic, isError } from "../text/diagnostic.js";
import { type Inspection, inspect, inspectFacts } from "./inspect.js";
import type { PlanFile } from "./plan-file.js";

export interface Demands extends Session {
  /** Score the base again. */
  live?: boolean;
  /** Demand a current signature. */
  approved?: boolean;
}

/** Every check of a plan, those without a page included. */
export interface Proof extends Inspection {
  diagnostics: Diagnostic[];
  /** What mends the first problem. Null when the plan passes. */
  next: string | null;
}

async function scoreAgain({ facts, outcomeOf }: Inspection, session: Session) {
  const { record, objective, verifiables = [] } = facts?.plan ?? {};
  const sound = [objectiveSource, baselineFresh, controlsHold].every((check) => outcomeOf(check).state === "proven");
  if (!sound || !facts?.harness || !record || !objective?.address) return undefined;
  const { reproduce } = await import("../measure/reproduce.js");
  return reproduce(
    facts.harness,
    { record, address: objective.address, conditions: conditionsOf(verifiables) },
    session,
  );
}

export async function prove(file: PlanFile, demands: Demands = {}): Promise<Proof> {
  const first = await inspect(file);
  const reproduction = demands.live ? await scoreAgain(first, demands) : undefined;
  const more = first.facts &&
    (reproduction || demands.approved) && { ...first.facts, reproduction, demandsApproval: demands.approved };
  const inspection = more ? inspectFacts(file, more) : first;
  const { verdict, outcomeOf } = inspection;
  const [live, signed] = [outcomeOf(baselineReproduces).diagnostics, outcomeOf(approval).diagnostics];
  const remedies: [failed: boolean, command: string][] = [
    [verdict.standing !== "passed", `setup step ${verdict.current.step}`],
    [live.some(isError), "baseline"],
    [signed.some(isError), "approve"],
  ];
  const remedy = remedies.find(([failed]) => failed)?.[1];
  return {
    ...inspection,
    diagnostics: [...verdict.diagnostics, ...live, ...signed],
    next: remedy ? file.spell(remedy) : null,
  };
}
