import type { Caller } from "../../core/caller.js";
import { type Diagnostic, toDiagnostic } from "../../core/diagnostic.js";
import { environmentFault, Fault, fault } from "../../core/fault.js";
import { openRepository } from "../../git/repository.js";
import { stampState } from "../../plan/digests.js";
import type { Plan } from "../../plan/plan.js";
import { loadScorerSetup, type ScorerSetup } from "../../scoring/inputs/scorer-setup.js";
import { type Sandbox, sandboxFor, sandboxWarnings } from "../../scoring/sandbox/sandbox.js";
import type { History } from "../../search/ledger/history.js";
import { belongsTo } from "../../search/ledger/ledger-file.js";
import type { MeasuredPlan } from "../../search/ledger/terms.js";
import { resolvePath } from "../../store/files.js";
import { type PlanFile, planOf } from "../../wizard/plan-file.js";
import { prove, resumeWarnings } from "../../wizard/prove.js";

/** A plan that may run. */
export interface Runnable extends MeasuredPlan {
  warnings: Diagnostic[];
  sandbox?: Sandbox;
  /** Set when the ledger is this plan's, and is to be continued. */
  resumed?: History;
}

async function scorerSetupAt(file: PlanFile, plan: Plan, commit: string): Promise<ScorerSetup> {
  const repository = await openRepository(resolvePath(file.root, plan.settings.repo), commit);
  if (!("problem" in repository)) return loadScorerSetup(repository, plan.settings, file.absolute);
  throw environmentFault(
    `The ledger's base, ${commit.slice(0, 12)}, is not in this repository.`,
    "Fetch it, with `refs/holdshort/*`, from the clone where the search ran.",
  );
}

/** A new search needs the whole live proof. A resumed one needs only the signature, since the ledger fixes its base. */
async function checkProof(file: PlanFile, history: History | undefined, caller: Caller): Promise<Runnable> {
  const plan = planOf(file);
  const { record } = plan;
  if (plan.settings.closed)
    throw fault(
      "approval",
      "The plan is closed, so it cannot be run.",
      "To reopen it, take `closed` out of the front matter.",
    );
  if (record && history && belongsTo(history, plan) && stampState(plan) === "current") {
    const scorerSetup = await scorerSetupAt(file, plan, history.start.commit);
    const warnings = await resumeWarnings(file, scorerSetup);
    return { plan, record, scorerSetup, warnings, resumed: history };
  }
  // The signature is checked first, so that no command of an unsigned plan runs.
  const signed = await prove(file, { approved: true });
  const { next, diagnostics, facts } = signed.next
    ? signed
    : await prove(file, { ...caller, approved: true, live: true, startsSearch: true });
  if (next || !facts?.scorerSetup || !record) throw new Fault(diagnostics, next);
  return {
    plan,
    record,
    scorerSetup: facts.scorerSetup,
    warnings: diagnostics.map((problem) => toDiagnostic(problem, file.formatCommand)),
  };
}

/** A plan that may run, with the sandbox that it gets here. */
export async function checkRunnable(file: PlanFile, history: History | undefined, caller: Caller): Promise<Runnable> {
  const runnable = await checkProof(file, history, caller);
  const { settings } = runnable.plan;
  const aboutSandbox = (await sandboxWarnings(settings)).map((problem) => toDiagnostic(problem));
  return { ...runnable, sandbox: await sandboxFor(settings), warnings: [...runnable.warnings, ...aboutSandbox] };
}
