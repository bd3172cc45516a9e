import { error } from "../../core/diagnostic.js";
import { showNumber } from "../../formats/number.js";
import { findField } from "../../plan/fields.js";
import { gain, wholeObjective } from "../../plan/objective.js";
import { spreadAt } from "../../scoring/noise.js";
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
    const message = `The base already meets the bar: ${address} is ${showNumber(base.mean)} today, and the bar is ${bar} with direction \`${direction}\`.`;
    const fix = `Ask the owner for a bar ${direction === "min" ? "below" : "above"} ${showNumber(base.mean)}, and write it in \`bar::\` and in the check. If the bar is right, the direction and the operator are both backwards.`;
    return [error(message, fix, findField(plan.objectiveFields, "bar"))];
  },
};
