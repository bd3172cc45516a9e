import { bullets } from "../../core/wording.js";
import type { Audit } from "../../scoring/audit/auditor.js";
import type { Terms } from "../ledger/entries.js";

// What a result rests on besides its score, in words for the owner and for skeptics.

/** Which audit an attempt had. */
export function describeAudit(audit: Audit | undefined): string {
  if (!audit) return "It has not been audited.";
  const always = "a watch on frozen files, and the limits on its score";
  return `It was audited by ${[...audit.ran, always].join(", ")}.`;
}

/** The cheats that got past the scorer and its controls. */
export function describeOpenProbes({ probes }: Terms): string {
  if (!probes) return "No cheat was tried on this scorer.";
  const open = probes.flatMap(({ name, outcome, reason }) => {
    if (outcome === "counted") return `${name} would have counted, and the owner let that stand. ${reason}`;
    return outcome === "audit" ? `${name} was stopped only by the audit. ${reason}` : [];
  });
  return bullets(open) || "None of those that were tried.";
}
