import { basename } from "node:path";
import type { Caller } from "../../core/caller.js";
import { describeSandbox } from "../../scoring/sandbox/sandbox.js";
import { carriedFrom } from "../../search/ledger/carry.js";
import type { Entry, Start, Terms } from "../../search/ledger/entries.js";
import { planName } from "../../search/ledger/ledger-file.js";
import { startOf, termsOf } from "../../search/ledger/terms.js";
import type { Ledger } from "../../store/ledger.js";
import type { PlanFile } from "../../wizard/plan-file.js";
import { pin } from "../../workspace/hand-over.js";
import type { Runnable } from "./check-runnable.js";

const cautionsOf = ({ warnings }: Runnable) =>
  warnings.filter(({ check }) => check === "null-tested" || check === "holdout").map(({ message }) => message);

/** Writes the lines with which a run begins. A ledger of another objective or baseline is set aside first. */
export async function beginRun(
  file: PlanFile,
  ledger: Ledger<Entry>,
  runnable: Runnable,
  {
    watched,
    agents,
    pastBar,
    byHand,
    onProgress,
  }: Caller & Pick<Start, "watched"> & Pick<Terms, "agents" | "pastBar" | "byHand">,
): Promise<void> {
  const { plan, scorerSetup, resumed, sandbox } = runnable;
  if (!resumed) {
    const carried = carriedFrom(ledger.entries, runnable);
    const start = startOf(runnable, planName(file), watched);
    // Otherwise a rebase and a `git gc` could take the base away before the first attempt is kept.
    await pin(scorerSetup.repository, `${start.refs}/base`, start.commit);
    if (ledger.entries.length > 0) {
      const kept = ledger.setAside();
      onProgress?.(`The old ledger is now ${basename(kept)}.`);
    }
    ledger.append({ ...start, carried: carried.length > 0 ? carried : undefined });
  }
  ledger.append({
    ...termsOf(runnable, agents),
    cautions: resumed ? resumed.terms.cautions : cautionsOf(runnable),
    pastBar: pastBar || undefined,
    sandbox: sandbox && describeSandbox(plan.settings),
    byHand,
  });
}
