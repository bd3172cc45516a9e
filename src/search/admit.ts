import { type Harness, loadHarness } from "../measure/harness.js";
import { stampState } from "../plan/meaning.js";
import type { Plan } from "../plan/plan.js";
import type { BaselineRecord } from "../plan/record.js";
import { type PlanFile, planOf } from "../setup/plan-file.js";
import { prove } from "../setup/prove.js";
import { resolvePath } from "../system/files.js";
import { openRepository } from "../system/repository.js";
import type { Session } from "../system/session.js";
import type { Diagnostic } from "../text/diagnostic.js";
import { environmentFault, Fault, fault } from "../text/fault.js";
import type { History } from "./history.js";
import { identityOf } from "./ledger-file.js";

/** A plan that may run. */
export interface Admitted {
  plan: Plan;
  record: BaselineRecord;
  harness: Harness;
  warnings: Diagnostic[];
  /** Set when the ledger is this plan's, and is to be continued. */
  resumed?: History;
}

async function harnessAt(file: PlanFile, plan: Plan, commit: string): Promise<Harness> {
  const repository = await openRepository(resolvePath(file.root, plan.settings.repo), commit);
  if (!("problem" in repository)) return loadHarness(repository, plan.settings, file.absolute);
  throw environmentFault(
    `The ledger's base, ${commit.slice(0, 12)}, is not in this repository.`,
    "Fetch it, with `refs/holdshort/*`, from the clone where the search ran.",
  );
}

/** A new search needs the whole live proof. One that goes on needs only the stamp: its base is the ledger's. */
export async function admit(file: PlanFile, history: History | undefined, session: Session): Promise<Admitted> {
  const plan = planOf(file);
  const { record } = plan;
  if (plan.settings.closed)
    throw fault(
      "approval",
      "The plan is closed, so it cannot be run.",
      "To reopen it, take `closed` out of the front matter.",
    );
  if (record && history?.start.identity === identityOf(plan) && stampState(plan) === "current") {
    return { plan, record, harness: await harnessAt(file, plan, history.start.commit), warnings: [], resumed: history };
  }
  // Nothing of the plan's runs until it is known to be signed.
  const signed = await prove(file, { approved: true });
  const { next, diagnostics, facts } = signed.next
    ? signed
    : await prove(file, { ...session, approved: true, live: true });
  if (next || !facts?.harness || !record) throw new Fault(diagnostics, next);
  return { plan, record, harness: facts.harness, warnings: diagnostics };
}
