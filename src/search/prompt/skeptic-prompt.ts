import { skepticPrompt } from "../../agents/skeptics.js";
import { bullets } from "../../core/wording.js";
import { showCondition } from "../../plan/verifiables.js";
import type { Audit } from "../../scoring/audit/auditor.js";
import type { Terms } from "../ledger/entries.js";

const DIFF_CHARACTERS = 100_000;

/** Which audit an attempt had. */
export function describeAudit(audit: Audit | undefined): string {
  if (!audit) return "It has not been audited.";
  const always = "a watch on frozen files, and the limits on its score";
  return `It was audited by ${[...audit.ran, always].join(", ")}.`;
}

/** The cheats that the scorer and its controls were not shown to stop. */
function describeOpenProbes({ probes }: Terms): string {
  if (!probes) return "No cheat was tried on this scorer.";
  const open = probes.flatMap(({ name, outcome, reason }) => {
    if (outcome === "counted") return `${name} would have counted, and the owner let that stand. ${reason}`;
    if (outcome === "undecided") return `${name} could not be judged. ${reason}`;
    return outcome === "audit" ? `${name} was stopped only by the audit. ${reason}` : [];
  });
  return bullets(open) || "None of those that were tried.";
}

/** All that a skeptic is told of a gain. It never sees the worker's words, or another skeptic's. */
export const promptOnGain = (terms: Terms, audit: Audit | undefined, diff: string): string =>
  skepticPrompt({
    "the goal that the change claims to meet": terms.goal,
    "the null, a dull explanation of its better score": terms.null,
    "the checklist": checklistOf(terms.conditions),
    "the audit, which found no trick": `${describeAudit(audit)} It does not see answers that were stored, or work that was left out.`,
    "the cheats that the scorer itself does not stop": describeOpenProbes(terms),
    "the change":
      diff.length > DIFF_CHARACTERS ? `${diff.slice(0, DIFF_CHARACTERS)}\n[cut: the rest is not shown]` : diff,
  });

export const checklistOf = (conditions: Terms["conditions"]): string =>
  bullets(conditions.map((condition) => `${showCondition(condition)} misleads if: ${condition.failsIf}`));
