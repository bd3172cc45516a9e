import { withFields, withObjective, withoutBlock, withSection } from "./edit.js";
import type { Objective } from "./objective.js";
import { STAMP_FIELDS } from "./settings.js";

export interface NextNight {
  /** The front matter fields that differ, such as `base`. */
  fields: Record<string, string>;
  objective: Objective;
  /** All the lines that stand under Guidance. */
  guidance: readonly string[];
}

/** A plan's text for another night: the bar is blank, and nothing is left that was measured, reviewed or signed. */
export function nextPlan(old: string, { fields, objective, guidance }: NextNight): string {
  const unsigned = Object.fromEntries([...STAMP_FIELDS, "closed", "guard"].map((key) => [key, undefined]));
  let text = withFields(old, { ...unsigned, ...fields });
  text = withoutBlock(text, (plan) => plan.recordFence);
  text = withoutBlock(text, (plan) => plan.probes?.fence);
  text = withObjective(text, { ...objective, bar: "<<bar>>" });
  text = withSection(text, "Review", "- verdict:: `<<verdict>>`\n- reviewed:: `<<digest>>`");
  return withSection(text, "Guidance", guidance.join("\n") || "<!-- Added by the guide command. -->");
}
