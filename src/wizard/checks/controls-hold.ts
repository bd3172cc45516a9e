import { error, warning } from "../../core/diagnostic.js";
import { command, say } from "../../core/message.js";
import { showNumber } from "../../formats/number.js";
import { holds } from "../../plan/comparison.js";
import { samplesOf } from "../../plan/record.js";
import { conditionsOf, showCondition } from "../../plan/verifiables.js";
import { spreadOf } from "../../scoring/noise.js";
import { baselineFresh } from "./baseline-fresh.js";
import type { Check } from "./check.js";

export const controlsHold: Check = {
  id: "controls-hold",
  needs: [baselineFresh],
  judge: ({ plan: { record, verifiables } }) =>
    conditionsOf(verifiables).flatMap((condition) => {
      const values = record && condition.control && samplesOf(record, condition.address)?.values;
      if (!values) return [];
      const name = `\`${showCondition(condition)}\``;
      const broken = values.filter((value) => !holds(value, condition.op, condition.limit));
      if (broken[0] !== undefined) {
        const message = `The base itself breaks the control ${name}: it gave ${broken[0]}, in ${broken.length} of ${values.length} repeats.`;
        return [
          error(
            message,
            say`A control must hold today. Correct its operator or number, or mend the code, commit, and run ${command("baseline")}.`,
            condition,
          ),
        ];
      }
      const { sd, low, high } = spreadOf(values);
      if (sd === 0 || condition.limit < low || condition.limit > high) return [];
      const message = `The limit of the control ${name} lies within its own noise (${showNumber(low, 4)} to ${showNumber(high, 4)}), so good attempts will break it by chance.`;
      return [warning(message, "Move the limit outside that range, or make the number steadier.", condition)];
    }),
};
