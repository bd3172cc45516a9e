import type { Demands } from "../brief/guide.js";
import type { Caller } from "../core/caller.js";
import { diagnoseAll, isError, type Problem } from "../core/diagnostic.js";
import { Fault, fault } from "../core/fault.js";
import { wholeObjective } from "../plan/objective.js";
import type { Plan } from "../plan/plan.js";
import { conditionsOf } from "../plan/verifiables.js";
import type { ScorerSetup } from "../scoring/inputs/scorer-setup.js";
import { spreadAt } from "../scoring/stats/noise.js";
import { leftBehind } from "./base.js";
import { approval } from "./checks/approval.js";
import { baselineFresh, leftBehindWarning } from "./checks/baseline-fresh.js";
import { baselineReproduces } from "./checks/baseline-reproduces.js";
import type { Facts } from "./checks/check.js";
import { controlsHold } from "./checks/controls-hold.js";
import { objectiveSource } from "./checks/objective-source.js";
import { type Inspection, inspect, inspectFacts } from "./inspect.js";
import { type PlanFile, planOf } from "./plan-file.js";

/** What a plan that passes is sure to have. */
function provenIn({ plan, scorerSetup }: Facts) {
  const objective = wholeObjective(plan.objective);
  const base = spreadAt(plan, objective?.address);
  const { record } = plan;
  return scorerSetup && record && objective && base && { plan, record, scorerSetup, objective, base };
}

export type Proven = NonNullable<ReturnType<typeof provenIn>>;

/** Every check of a plan, those without a page included. */
export interface PlanProof extends Inspection {
  diagnostics: Problem[];
  /** What mends the first problem. Null when the plan passes. */
  next: string | null;
  proven?: Proven;
}

async function scoreAgain({ facts, outcomeOf }: Inspection, caller: Caller) {
  const { record, objective, verifiables = [] } = facts?.plan ?? {};
  const sound = [objectiveSource, baselineFresh, controlsHold].every((check) => outcomeOf(check).state === "proven");
  if (!sound || !facts?.scorerSetup || !record || !objective?.address) return undefined;
  const { reproduce } = await import("../scoring/baseline/reproduce.js");
  return reproduce(
    facts.scorerSetup,
    { record, address: objective.address, conditions: conditionsOf(verifiables) },
    caller,
  );
}

export async function prove(file: PlanFile, demands: Demands & Pick<Facts, "startsSearch"> = {}): Promise<PlanProof> {
  const first = await inspect(file);
  const reproduction = demands.live ? await scoreAgain(first, demands) : undefined;
  const more = {
    reproduction,
    startsSearch: demands.startsSearch,
    demandsApproval: demands.approved,
    demandsProbes: demands.probed,
  };
  const inspection =
    first.facts && Object.values(more).some(Boolean) ? inspectFacts(file, { ...first.facts, ...more }) : first;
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
    next: remedy ? file.formatCommand(remedy) : null,
    proven: remedy ? undefined : inspection.facts && provenIn(inspection.facts),
  };
}

/** Stops a command unless the plan passes. What is left of the diagnostics is then only warnings. */
export async function requireProven(...given: Parameters<typeof prove>): Promise<Proven & { warnings: Problem[] }> {
  const { proven, diagnostics, next } = await prove(...given);
  if (!proven) throw new Fault(diagnostics, next);
  return { ...proven, warnings: diagnostics };
}

/** A search that goes on is not proven again. Its owner is still told when the branch has moved on from its base. */
export async function resumeWarnings(file: PlanFile, scorerSetup: ScorerSetup): Promise<Problem[]> {
  return diagnoseAll(baselineFresh.id, leftBehindWarning(planOf(file), await leftBehind(scorerSetup)), file.path);
}

export function refuseClosed({ settings }: Plan, verb: "run" | "approved"): void {
  const fix = "To reopen it, take `closed` out of the front matter.";
  if (settings.closed) throw fault("approval", `The plan is closed, so it cannot be ${verb}.`, fix);
}
