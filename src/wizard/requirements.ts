// What commands ask of a plan. They name the requirement, and only the wizard knows which checks decide it.
import type { Problem } from "../core/diagnostic.js";
import type { ScorerSetup } from "../scoring/inputs/scorer-setup.js";
import { baselineFresh } from "./checks/baseline-fresh.js";
import { MEASURABLE } from "./checks/baseline-scored.js";
import { checkGrammar } from "./checks/check-grammar.js";
import { editable } from "./checks/editable.js";
import { evaluator } from "./checks/evaluate.js";
import { goal } from "./checks/goal.js";
import { guidance } from "./checks/guidance.js";
import { nullCheck } from "./checks/null.js";
import { objectiveBar } from "./checks/objective-bar.js";
import { objectiveOp } from "./checks/objective-op.js";
import { probesCaught } from "./checks/probes-caught.js";
import { PROBEABLE, probesTried, staleProbes } from "./checks/probes-tried.js";
import { question } from "./checks/question.js";
import { repo } from "./checks/repo.js";
import { review } from "./checks/review.js";
import { scenario } from "./checks/scenario.js";
import { scoreMoves } from "./checks/score-moves.js";
import { scorer } from "./checks/scorer.js";
import { share } from "./checks/share.js";
import { type Inspection, type ReadableInspection, requireChecks } from "./inspect.js";
import { type PlanFile, planOf } from "./plan-file.js";
import { stepOf } from "./templates.js";

const REQUIREMENTS = {
  question: [question],
  goal: [goal],
  direction: [objectiveOp],
  objective: [checkGrammar, objectiveOp, objectiveBar],
  baseline: [baselineFresh],
  guidance: [guidance],
  review: [review],
  scoring: [repo, scorer, share],
  measuring: MEASURABLE,
  probing: PROBEABLE,
  "null role": [question, goal],
  "checks role": [question, goal, nullCheck],
  "cheat role": [goal, nullCheck, repo, editable, scorer, checkGrammar, scenario, objectiveOp, objectiveBar],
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

export const needsProbing = ({ facts }: ReadableInspection): boolean =>
  !facts.plan.probes?.record || staleProbes(facts).length > 0;

/** What the checks find in the record of the probes. */
export const probeProblems = ({ outcomeOf }: Inspection): Problem[] =>
  [probesCaught, scoreMoves, probesTried].flatMap((check) =>
    outcomeOf(check).diagnostics.map((problem) => ({ ...problem, step: stepOf("probe") })),
  );
