import { error, type Findings, warning } from "../../core/diagnostic.js";
import { command, say } from "../../core/message.js";
import { showChange, showNumber } from "../../formats/number.js";
import { recordedInputs, writtenObjective } from "../../plan/digests.js";
import { findField } from "../../plan/fields.js";
import { wholeObjective } from "../../plan/objective.js";
import type { Plan } from "../../plan/plan.js";
import { samplesOf } from "../../plan/record.js";
import { driftOf, isInInterval, medianOf, spreadAt } from "../../scoring/stats/noise.js";
import { barHeadroom } from "./bar-headroom.js";
import { type Check, WAITING } from "./check.js";

const repeatsOf = ({ record, objective }: Plan) => (record && samplesOf(record, objective.address ?? "")?.values) ?? [];

function drift(plan: Plan): Findings {
  const values = repeatsOf(plan);
  const way = driftOf(values);
  if (!way) return [];
  const third = Math.max(1, Math.floor(values.length / 3));
  const change = showChange(medianOf(values.slice(0, third)), medianOf(values.slice(-third)));
  const message = `The repeats drift ${way}, from about ${change}. Later attempts would differ for that reason alone.`;
  return warning(
    message,
    say`Look for a warming cache, heat or other load, then run ${command("baseline")}.`,
    plan.recordFence,
  );
}

export const barNoise: Check = {
  id: "bar-noise",
  needs: [barHeadroom],
  judge({ plan }) {
    const objective = wholeObjective(plan.objective);
    const base = spreadAt(plan, objective?.address);
    if (!objective || !base) return WAITING;
    const at = findField(plan.objectiveFields, "bar");
    const { bar, direction } = objective;
    if (Math.abs(bar - base.mean) <= 2 * base.sd) {
      const edge = Math.max(base.low, base.mean + (direction === "max" ? 2 : -2) * base.sd);
      const message = `The bar ${bar} is within two standard deviations (2 × ${showNumber(base.sd, 2)}) of the base's mean, ${showNumber(base.mean, 5)}. Luck alone could reach it.`;
      const fix = say`Ask the owner for a bar well ${direction === "max" ? "above" : "below"} ${showNumber(edge, 4)}; or make the scorer steadier, as by timing more runs within it, and run ${command("baseline")}.`;
      return [drift(plan), error(message, fix, at)];
    }
    if (base.sd === 0 || !isInInterval(bar, base)) return drift(plan);
    const message = `With ${base.n} repeats, the base itself may score from ${showNumber(base.low, 4)} to ${showNumber(base.high, 4)}, and the bar ${bar} lies in that range.`;
    const fix = say`This does not block signing, but tell the owner. More repeats narrow the range: ${command(`baseline --repeats ${Math.min(500, Math.max(10, 2 * base.n))}`)}.`;
    return [drift(plan), warning(message, fix, at)];
  },
  overrules: ({ plan }) => ({
    inputs: recordedInputs(plan),
    objective: writtenObjective(plan),
    repeats: plan.record?.continues?.repeats[plan.objective.address ?? ""] ?? repeatsOf(plan),
  }),
};
