import type { Caller } from "../../core/caller.js";
import { type Diagnostic, type Problem, toDiagnostic } from "../../core/diagnostic.js";
import { environmentFault } from "../../core/fault.js";
import type { Sandbox } from "../../exec/find-sandbox.js";
import { openRepository } from "../../git/repository.js";
import { stampState } from "../../plan/digests.js";
import { loadScorerSetup } from "../../scoring/inputs/scorer-setup.js";
import { sandboxFor, sandboxWarnings } from "../../scoring/sandbox/sandbox.js";
import type { History } from "../../search/ledger/history.js";
import { belongsTo } from "../../search/ledger/ledger-file.js";
import type { MeasuredPlan } from "../../search/ledger/terms.js";
import { resolvePath } from "../../store/files.js";
import { type PlanFile, planOf } from "../../wizard/plan-file.js";
import { refuseClosed, requireProven, resumeWarnings } from "../../wizard/prove.js";

/** A plan that may run. */
export interface Runnable extends MeasuredPlan {
  warnings: Diagnostic[];
  sandbox?: Sandbox;
  /** Set when the ledger is this plan's, and is to be continued. */
  resumed?: History;
}

type Admitted = MeasuredPlan & { warnings: Problem[]; resumed?: History };

/** The plan at the base that its ledger fixes. */
export async function measuredAt(file: PlanFile, { start }: History): Promise<MeasuredPlan> {
  const plan = planOf(file);
  const { record, settings } = plan;
  if (!record) throw new Error("A plan that a ledger belongs to has a record.");
  const repository = await openRepository(resolvePath(file.root, settings.repo), start.commit);
  if (!("problem" in repository))
    return { plan, record, scorerSetup: await loadScorerSetup(repository, settings, file.absolute) };
  throw environmentFault(
    `The ledger's base, ${start.commit.slice(0, 12)}, is not in this repository.`,
    "Fetch it, with `refs/holdshort/*`, from the clone where the search ran.",
  );
}

/** A new search needs the whole live proof. A resumed one needs only the signature, since the ledger fixes its base. */
async function checkProof(file: PlanFile, history: History | undefined, caller: Caller): Promise<Admitted> {
  const plan = planOf(file);
  const { record } = plan;
  refuseClosed(plan, "run");
  if (record && history && belongsTo(history, plan) && stampState(plan) === "current") {
    const measured = await measuredAt(file, history);
    return { ...measured, warnings: await resumeWarnings(file, measured.scorerSetup), resumed: history };
  }
  // The signature is checked first, so that no command of an unsigned plan runs.
  await requireProven(file, { approved: true });
  return requireProven(file, { ...caller, approved: true, live: true, startsSearch: true });
}

/** A plan that may run, with the sandbox that it gets here. */
export async function checkRunnable(file: PlanFile, history: History | undefined, caller: Caller): Promise<Runnable> {
  const { plan, record, scorerSetup, resumed, warnings: ofPlan } = await checkProof(file, history, caller);
  const { settings } = plan;
  const warnings = [
    ...ofPlan.map((problem) => toDiagnostic(problem, file.formatCommand)),
    ...(await sandboxWarnings(settings)).map((problem) => toDiagnostic(problem)),
  ];
  return { plan, record, scorerSetup, resumed, sandbox: await sandboxFor(settings), warnings };
}
