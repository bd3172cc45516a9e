import { type Outcome, sumUpPages, type Verdict } from "../brief/gate.js";
import { isError, type Problem } from "../core/diagnostic.js";
import { Fault } from "../core/fault.js";
import type { Check, Facts } from "./checks/check.js";
import { evaluator } from "./checks/evaluate.js";
import { findCheck } from "./checks/find-check.js";
import { gatherFacts } from "./facts.js";
import { type PlanFile, planOf } from "./plan-file.js";
import { wizardBrief } from "./templates.js";

/** A plan, with the outcome of each check. */
export interface Inspection {
  file: PlanFile;
  /** Absent when the plan cannot be read. */
  facts?: Facts;
  verdict: Verdict;
  outcomeOf(check: Check): Outcome;
}

export type ReadableInspection = Inspection & { facts: Facts };

const WAITS: Outcome = { state: "waiting", diagnostics: [] };

/** A plan with no Probes section is judged without the page of probes, unless they are demanded. */
function verdictOf(outcomeOf: Inspection["outcomeOf"], facts?: Facts): Verdict {
  const outcome = (id: unknown) => {
    const check = findCheck(id);
    if (!check) throw new Error(`The wizard's brief names a check that does not exist: ${id}.`);
    return outcomeOf(check);
  };
  const isProbed = facts?.plan.probes || facts?.demandsProbes;
  const brief = { ...wizardBrief(), pages: wizardBrief().pages.filter(({ id }) => isProbed || id !== "probe") };
  return sumUpPages(
    brief,
    brief.pages.map(({ spine }) => (spine.checks ?? []).map(outcome)),
  );
}

/** With no plan to read, every page waits. */
export const waitingVerdict = (diagnostics: Problem[]): Verdict => ({ ...verdictOf(() => WAITS), diagnostics });

export function inspectFacts(file: PlanFile, facts: Facts): ReadableInspection {
  const outcomeOf = evaluator(facts, file.path);
  return { file, facts, verdict: verdictOf(outcomeOf, facts), outcomeOf };
}

/** Judges a plan that has to be readable. */
export async function inspectReadable(file: PlanFile): Promise<ReadableInspection> {
  return inspectFacts(file, await gatherFacts(file, planOf(file)));
}

export async function inspect(file: PlanFile): Promise<Inspection> {
  if (file.plan) return inspectReadable(file);
  return { file, verdict: waitingVerdict(file.problems), outcomeOf: () => WAITS };
}

/** Stops a command unless these checks hold, and leads to the page that mends the first. */
export function requireChecks({ file, verdict, outcomeOf }: Inspection, checks: readonly Check[]): void {
  const failing = checks.filter((check) => outcomeOf(check).state !== "proven");
  if (failing.length === 0) return;
  const errors = verdict.diagnostics.filter(isError);
  const own = errors.filter(({ check }) => check === "environment" || failing.some(({ id }) => id === check));
  // A waiting check has no findings of its own, so those of the current page are given.
  const causes = own.length > 0 ? own : errors.filter(({ step }) => step === verdict.current.step);
  throw new Fault(causes, file.formatCommand(`setup step ${causes[0]?.step ?? verdict.current.step}`));
}
