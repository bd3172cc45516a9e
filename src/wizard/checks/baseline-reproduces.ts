import { error, warning } from "../../core/diagnostic.js";
import { command, say } from "../../core/message.js";
import { quote } from "../../core/wording.js";
import { showNumber } from "../../formats/number.js";
import { samplesOf } from "../../plan/record.js";
import { isDuration } from "../../scoring/addresses/duration.js";
import { spreadAt } from "../../scoring/stats/noise.js";
import { type Check, WAITING } from "./check.js";

export const baselineReproduces: Check = {
  id: "baseline-reproduces",
  judge({ plan, reproduction, startsSearch }) {
    const base = spreadAt(plan, plan.objective.address);
    if (!reproduction || !base) return WAITING;
    const { changedData, misses, sameMachine } = reproduction;
    const at = plan.recordFence;
    if (changedData.length > 0) {
      return changedData.map(({ entry, absent }) => {
        const message = `The data at ${quote(entry)} ${absent ? "is not here" : "does not have the names and sizes that were recorded"}.`;
        return error(
          message,
          say`Put back the data that the base was measured with, or measure again with ${command("baseline")}.`,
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
      const fix = say`If the search is to run on this machine, measure here with ${command("baseline")}.`;
      return warning(
        `${message} The score is noisy and was measured on another machine (${plan.record?.machine}).`,
        fix,
        at,
      );
    }
    // The search scores the base afresh, so a drift matters only to a bar that is a plain number.
    const { address = "" } = plan.objective;
    const samples = plan.record && samplesOf(plan.record, address);
    // Other load alone can double a time.
    const isClose = (value: number) =>
      samples && isDuration(address, samples)
        ? value <= 3 * base.mean && value >= base.mean / 3
        : Math.abs(value - base.mean) <= Math.abs(base.mean) / 4;
    const isNear = misses.some((miss) => "value" in miss && isClose(miss.value));
    if (base.sd > 0 && startsSearch && (isNear || plan.relativeBar?.offset === 0)) {
      const fix =
        "Nothing, if the machine is only faster or slower now. Gains and the bar are judged against fresh runs of the base.";
      return warning(message, fix, at);
    }
    return error(
      message,
      say`Something outside the plan's inputs has changed. Find it, then run ${command("baseline")}.`,
      at,
    );
  },
};
