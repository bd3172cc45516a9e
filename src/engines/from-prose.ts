import { timestamp } from "../core/timestamp.js";
import { oneLine } from "../core/wording.js";
import { asProse, withFields, withGuidance, withSection } from "../plan/edit.js";
import { guidanceLine } from "../plan/guidance.js";
import { OPERATOR_FOR } from "../plan/objective.js";
import type { ProsePlan } from "./read-prose.js";

/** Fills our skeleton from another engine's instructions. What they do not say stays blank. */
export function fromProse(prose: ProsePlan, skeleton: string, repo: string): string {
  const { goal, address, direction, editable, scorer, test, constraints, tried } = prose;
  let plan = withFields(skeleton, {
    repo,
    ...(editable.length > 0 && { editable: editable.join(", ") }),
    ...(scorer && { scorer }),
    ...(test && { test }),
  });
  for (const name of ["Question", "Goal"] as const) plan = withSection(plan, name, goal && asProse(goal));
  const filled = { address, direction, "bar-op": direction && OPERATOR_FOR[direction] };
  for (const [blank, value] of Object.entries(filled)) if (value) plan = plan.replaceAll(`<<${blank}>>`, () => value);
  const rules = constraints.map((rule) => `- ${asProse(rule)}\n`).join("");
  if (rules) plan = plan.replace("## Baseline", () => `## Constraints\n\n${rules}\n## Baseline`);
  return tried.reduce(
    (now, text) => withGuidance(now, guidanceLine({ time: timestamp(), name: "imported", text: oneLine(text) })),
    plan,
  );
}
