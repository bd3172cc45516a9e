// What commands ask of a plan. They name the requirement, and only the wizard knows which checks decide it.
import type { Problem } from "../core/diagnostic.js";
import type { ScorerSetup } from "../scoring/inputs/scorer-setup.js";
import * as checks from "./checks/all.js";
import { MEASURABLE } from "./checks/baseline-scored.js";
import { evaluator } from "./checks/evaluate.js";
import { PROBEABLE, staleProbes } from "./checks/probes-tried.js";
import { type Inspection, type ReadableInspection, requireChecks } from "./inspect.js";
import { type PlanFile, planOf } from "./plan-file.js";
import { stepOf } from "./templates.js";

const HARNESS = [checks.repo, checks.editable, checks.scorer];
const OBJECTIVE = [checks.checkGrammar, checks.objectiveOp, checks.objectiveBar];

const REQUIREMENTS = {
  question: [checks.question],
  goal: [checks.goal],
  direction: [checks.objectiveOp],
  objective: OBJECTIVE,
  baseline: [checks.baselineFresh],
  guidance: [checks.guidance],
  review: [checks.review],
  scoring: [checks.repo, checks.scorer, checks.share],
  measuring: MEASURABLE,
  probing: PROBEABLE,
  "null role": [checks.question, checks.goal],
  "checks role": [checks.question, checks.goal, checks.nullCheck],
  "cheat role": [checks.goal, checks.nullCheck, ...HARNESS, checks.scenario, ...OBJECTIVE],
};

type Requirement = keyof typeof REQUIREMENTS;

export const meets = ({ outcomeOf }: Pick<Inspection, "outcomeOf">, requirement: Requirement): boolean =>
  REQUIREMENTS[requirement].every((check) => outcomeOf(check).state === "proven");

/** Whether the checks and the objective are whole and agree. It reads the plan alone, so it needs no repository. */
export function statesObjective(file: PlanFile): boolean {
  const facts = { plan: planOf(file), templateText: [], environments: [], uncommitted: [] };
  return meets({ outcomeOf: evaluator(facts, file.path) }, "objective");
}

/** Stops a command unless the plan meets the requirement. */
export const requireMet = (inspection: Inspection, requirement: Requirement): void =>
  requireChecks(inspection, REQUIREMENTS[requirement]);

export function requireScorerSetup(
  inspection: Inspection,
  requirement: "scoring" | "measuring" | "probing" | "cheat role",
): ScorerSetup {
  requireMet(inspection, requirement);
  if (!inspection.facts?.scorerSetup) throw new Error("The repository opened, yet there is no scorer set-up.");
  return inspection.facts.scorerSetup;
}

/** The plan with its baseline, once a change can be judged against that. */
export function requireMeasured(inspection: ReadableInspection) {
  const scorerSetup = requireScorerSetup(inspection, "probing");
  const { plan } = inspection.facts;
  if (!plan.record) throw new Error("A fresh baseline has a record.");
  return { plan, record: plan.record, scorerSetup };
}

export const needsProbing = ({ facts }: ReadableInspection): boolean =>
  !facts.plan.probes?.record || staleProbes(facts).length > 0;

/** What the checks find in the record of the probes. */
export const probeProblems = ({ outcomeOf }: Inspection): Problem[] =>
  [checks.probesCaught, checks.scoreMoves, checks.probesTried].flatMap((check) =>
    outcomeOf(check).diagnostics.map((problem) => ({ ...problem, step: stepOf("probe") })),
  );
