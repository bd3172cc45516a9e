import { error, warning } from "../text/diagnostic.js";
import { showNumber } from "../text/number.js";
import { quote } from "../text/printable.js";
import { type Check, WAITING } from "./check.js";
import { spreadAt } from "./reading.js";

export const baselineReproduces: Check = {
  id: "baseline-reproduces",
  judge({ plan, reproduction }) {
    const base = spreadAt(plan, plan.objective.address);
    if (!reproduction || !base) return WAITING;
    const { changedData, misses, sameMachine } = reproduction;
    const at = plan.recordFence;
    if (changedData.length > 0) {
      return changedData.map(({ entry, absent }) => {
        const message = `The data at ${quote(entry)} ${absent ? "is not here" : "does not have the names and sizes that were recorded"}.`;
        return error(
          message,
          "Put back the data that the base was measured with, or measure again with `holdshort baseline`.",
          at,
        );
      });
    }
    const values = misses.flatMap((miss) => ("value" in miss ? showNumber(miss.value) : []));
    const failed = misses.findLast((miss) => "finding" in miss);
    if (failed) return [{ ...failed.finding, line: at?.line }];
    if (values.length === 0) return [];
    const recorded =
      base.sd === 0 ? showNumber(base.mean) : `${showNumber(base.low, 4)} to ${showNumber(base.high, 4)}`;
    const message = `The base now scores ${plan.objective.address} = ${values.join(", ")}, and the record says ${recorded}.`;
    if (base.sd > 0 && !sameMachine) {
      const fix = "If the search is to run on this machine, measure here with `holdshort baseline`.";
      return [
        warning(
          `${message} The score is noisy and was measured on another machine (${plan.record?.machine}).`,
          fix,
          at,
        ),
      ];
    }
    return [
      error(message, "Something outside the plan's inputs has changed. Find it, then run `holdshort baseline`.", at),
    ];
  },
};
