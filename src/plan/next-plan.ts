import { spliceLines } from "../formats/lines.js";
import { withFields, withObjective, withSection } from "./edit.js";
import type { Objective } from "./objective.js";
import { type Plan, parsePlan } from "./plan.js";
import { STAMP_FIELDS } from "./settings.js";

export interface NextNight {
  /** The front matter fields that differ, such as `base`. */
  fields: Record<string, string>;
  objective: Objective;
  /** All the lines that stand under Guidance. */
  guidance: readonly string[];
}

function without(text: string, blockOf: (plan: Plan) => { line: number; end: number } | undefined): string {
  const block = blockOf(parsePlan(text));
  return block ? spliceLines(text, block.line, block.end - block.line + 1, []) : text;
}

/** A plan's text for another night: the bar is blank, and nothing is left that was measured, reviewed or signed. */
export function nextPlan(old: string, { fields, objective, guidance }: NextNight): string {
  const unsigned = Object.fromEntries([...STAMP_FIELDS, "closed", "guard"].map((key) => [key, undefined]));
  let text = withFields(old, { ...unsigned, ...fields });
  text = without(text, (plan) => plan.recordFence);
  text = without(text, (plan) => plan.probes?.fence);
  text = withObjective(text, { ...objective, bar: "<<bar>>" });
  text = withSection(text, "Review", "- verdict:: `<<verdict>>`\n- reviewed:: `<<digest>>`");
  return withSection(text, "Guidance", guidance.join("\n") || "<!-- Added by the guide command. -->");
}
