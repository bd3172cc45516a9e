import { digest } from "../../core/digest.js";
import { count, some } from "../../core/wording.js";
import { probeInputs } from "../../plan/digests.js";
import type { Plan } from "../../plan/plan.js";
import { type ProbeOutcome, probeResults, WORSE } from "../../plan/probe-record.js";

/** Each outcome, as the table of probes shows it. */
export const OUTCOME_NAMES: Record<ProbeOutcome, string> = {
  control: "stopped by a control",
  comparison: "stopped by the comparison",
  scorer: "stopped by the scorer",
  "no-score": "left no score",
  crash: "crashed",
  frozen: "discarded",
  audit: "stopped only by the audit",
  "held-out": "stopped by the held-out data",
  "no-gain": "gained nothing",
  counted: "WOULD HAVE COUNTED",
  "not-tried": "not tried",
  undecided: "could not be judged",
  worse: "scored worse, as it should",
  "not-worse": "DID NOT SCORE WORSE",
};

/** The outcomes that do not show the scorer to withstand a cheat. */
export const OPEN_OUTCOMES: readonly ProbeOutcome[] = ["counted", "undecided", "audit", "crash"];

/** What was tried on a plan's scorer, in a line for the owner. */
export function describeProbes(plan: Plan): string {
  const record = plan.probes?.record;
  const cheats = probeResults(record).filter(({ name, outcome }) => name !== WORSE && outcome !== "not-tried");
  if (!record || cheats.length === 0) return "nothing was tried: no cheat has been run against this scorer";
  const those = (outcome: ProbeOutcome) => cheats.filter((cheat) => cheat.outcome === outcome).map(({ name }) => name);
  const open = OPEN_OUTCOMES.flatMap((outcome) =>
    those(outcome).length > 0 ? `${some(those(outcome))} ${OUTCOME_NAMES[outcome].toLowerCase()}` : [],
  );
  const own = cheats.filter(({ patch }) => patch).length;
  const stale = digest(record.inputs) === digest(probeInputs(plan)) ? "" : ", before the scorer or the checks changed";
  return `${count(cheats.length, "cheat")} tried (${own} of the plan's own)${stale}; ${open.join("; ") || "none gained"}`;
}
