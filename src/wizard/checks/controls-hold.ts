import { error, type Findings, warning } from "../../core/diagnostic.js";
import { command, say } from "../../core/message.js";
import { showNumber } from "../../formats/number.js";
import { holds } from "../../plan/comparison.js";
import { samplesOf } from "../../plan/record.js";
import { type Condition, conditionsOf, showCondition, writtenCondition } from "../../plan/verifiables.js";
import { holdsAgainst } from "../../scoring/run/controls.js";
import { spreadOf } from "../../scoring/stats/noise.js";
import { baselineFresh } from "./baseline-fresh.js";
import type { Check } from "./check.js";

/** The search judges a noisy relative control over several pairs of runs, so one stray repeat is no fault. */
function pairedFindings(condition: Condition, values: readonly number[]): Findings {
  const verdicts = values.flatMap((mine, at) =>
    values.filter((_, other) => other !== at).map((theirs) => holdsAgainst(condition, mine, theirs)),
  );
  const share = verdicts.filter((held) => !held).length / verdicts.length;
  if (share <= 0.2) return [];
  const range = `${showNumber(Math.min(...values), 4)} to ${showNumber(Math.max(...values), 4)}`;
  const message = `The base, whose repeats range from ${range}, breaks the control \`${writtenCondition(condition)}\` against itself in ${Math.round(100 * share)}% of pairs of runs.`;
  const example = `${condition.address} ${condition.op.startsWith(">") ? ">= 0.8" : "<= 1.2"} * base`;
  const fix = `Leave room for the noise, as in \`${example}\`, or make the number steadier.`;
  return [(share > 1 / 3 ? error : warning)(message, fix, condition)];
}

export const controlsHold: Check = {
  id: "controls-hold",
  needs: [baselineFresh],
  judge: ({ plan: { record, verifiables } }) =>
    conditionsOf(verifiables).map((condition) => {
      const values = record && condition.control && samplesOf(record, condition.address)?.values;
      if (!values) return [];
      if (condition.paired && !condition.heldOut) return pairedFindings(condition, values);
      const name = `\`${showCondition(condition)}\``;
      const broken = values.filter((value) => !holds(value, condition.op, condition.limit));
      if (broken[0] !== undefined) {
        const message = `The base itself breaks the control ${name}: it gave ${broken[0]}, in ${broken.length} of ${values.length} repeats.`;
        return error(
          message,
          say`A control must hold today. Correct its operator or number, or mend the code, commit, and run ${command("baseline")}.`,
          condition,
        );
      }
      const { sd, low, high } = spreadOf(values);
      if (sd === 0 || condition.limit < low || condition.limit > high) return [];
      const message = `The limit of the control ${name} lies within its own noise (${showNumber(low, 4)} to ${showNumber(high, 4)}), so good attempts will break it by chance.`;
      return warning(message, "Move the limit outside that range, or make the number steadier.", condition);
    }),
};
