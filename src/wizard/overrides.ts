import { fault, usageFault } from "../core/fault.js";
import { quote } from "../core/wording.js";
import type { Remark } from "../plan/guidance.js";
import { overrideDigest, standingOverride } from "./checks/evaluate.js";
import { findCheck, PAGE_CHECKS } from "./checks/find-check.js";
import { inspectReadable, requireChecks } from "./inspect.js";
import type { PlanFile } from "./plan-file.js";

export const canOverrule = (id: string): boolean => findCheck(id)?.overrules !== undefined;

/** What a line of guidance has to carry to overrule this check. It refuses a check that holds. */
export async function overrideOf(file: PlanFile, id: string): Promise<Remark["overrides"]> {
  const check = findCheck(id);
  if (!check?.overrules) {
    const allowed = PAGE_CHECKS.map((candidate) => candidate.id).filter(canOverrule);
    throw usageFault(
      `${quote(id)} cannot be overruled.`,
      `Mend the plan instead. The owner may overrule only ${allowed.join(", ")}.`,
    );
  }
  const inspection = await inspectReadable(file);
  const { state, diagnostics } = inspection.outcomeOf(check);
  if (state === "waiting" || check.isFirm?.(inspection.facts)) requireChecks(inspection, [check]);
  const digest = overrideDigest(check, inspection.facts);
  const isRepeat = diagnostics.length > 0 && standingOverride(check, inspection.facts);
  if (state !== "unmet" && !isRepeat) {
    throw fault(
      id,
      `\`${id}\` holds, so there is nothing to overrule.`,
      "To keep the words as guidance, leave `--overrides` out.",
    );
  }
  return { check: id, digest };
}
