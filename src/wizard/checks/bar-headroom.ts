import { error } from "../../core/diagnostic.js";
import { showNumber } from "../../formats/number.js";
import { findField } from "../../plan/fields.js";
import { gain, wholeObjective } from "../../plan/objective.js";
import { writtenBar } from "../../plan/statements.js";
import { spreadAt } from "../../scoring/stats/noise.js";
import { baselineFresh } from "./baseline-fresh.js";
import { type Check, WAITING } from "./check.js";
import { objectiveBar } from "./objective-bar.js";
import { objectiveOp } from "./objective-op.js";

export const barHeadroom: Check = {
  id: "bar-headroom",
  needs: [objectiveOp, objectiveBar, baselineFresh],
  judge({ plan }) {
    const objective = wholeObjective(plan.objective);
    const base = spreadAt(plan, objective?.address);
    if (!objective || !base) return WAITING;
    const { address, direction, bar } = objective;
    if (gain(direction, bar, base.mean) > 0) return [];
    const message = `The base already meets the bar: ${address} is ${showNumber(base.mean)} today, and the bar is ${plan.relativeBar ? `${writtenBar(plan)}, or ${bar},` : bar} with direction \`${direction}\`.`;
    const side = direction === "min" ? "below" : "above";
    // No factor moves zero, and every factor moves a negative number the other way.
    const example =
      base.mean > 0 ? `${direction === "min" ? 0.8 : 1.2} * base` : `base ${direction === "min" ? "-" : "+"} 1`;
    const fix = `Ask the owner for a bar ${side} ${showNumber(base.mean)}${plan.relativeBar ? `, such as \`${example}\`` : ""}, and write it in \`bar::\` and in the check. If the bar is right, the direction and the operator are both backwards.`;
    return error(message, fix, findField(plan.objectiveFields, "bar"));
  },
};
