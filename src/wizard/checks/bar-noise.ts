import { error, type Findings, warning } from "../../core/diagnostic.js";
import { command, say } from "../../core/message.js";
import { quote } from "../../core/wording.js";
import { showChange, showNumber } from "../../formats/number.js";
import { recordedInputs, writtenObjective } from "../../plan/digests.js";
import { findField } from "../../plan/fields.js";
import { wholeObjective } from "../../plan/objective.js";
import type { Plan } from "../../plan/plan.js";
import { samplesOf } from "../../plan/record.js";
import { driftOf, medianOf, spreadAt } from "../../scoring/stats/noise.js";
import { reachAt } from "../../scoring/stats/reach.js";
import { barHeadroom } from "./bar-headroom.js";
import { type Check, WAITING } from "./check.js";

const STATISTIC = /\.(min|mean|median|p\d+|q[13]|hz|ops)$/;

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

/** Names another statistic of the same benchmark that varied much less, if the record has one. */
function steadierAddress(plan: Plan): string {
  const { address = "" } = plan.objective;
  const variation = (name: string) => {
    const { sd = 0, mean = 0 } = spreadAt(plan, name) ?? {};
    return sd / Math.abs(mean);
  };
  const subjectOf = (name: string) => name.slice(0, name.lastIndexOf(".") + 1);
  const [steadiest] = Object.keys(plan.record?.samples ?? {})
    .filter((name) => STATISTIC.test(name) && subjectOf(name) === subjectOf(address))
    .filter((name) => variation(name) > 0 && variation(name) < variation(address) / 2)
    .sort((a, b) => variation(a) - variation(b));
  const share = (name: string) => `${showNumber(100 * variation(name), 2)}%`;
  return steadiest
    ? `${quote(steadiest)} varied by only ${share(steadiest)}, against ${share(address)}: it may be the better objective. `
    : "";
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
    const reach = reachAt(plan);
    if (Math.abs(bar - base.mean) > reach) return drift(plan);
    const edge = base.mean + (direction === "max" ? reach : -reach);
    const message = `The bar ${bar} is too near the base's mean, ${showNumber(base.mean, 5)}. The scorer varies by ${showNumber(base.sd, 2)}, so the runs that this night can afford would show a gain of ${showNumber(reach, 2)} or more.`;
    const fix = say`${steadierAddress(plan)}Ask the owner for a bar ${direction === "max" ? "above" : "below"} ${showNumber(edge, 4)}, or for more \`budget_hours\` and \`attempt_minutes\`; or make the scorer steadier, as by timing more runs within it, and run ${command("baseline")}.`;
    return [drift(plan), error(message, fix, at)];
  },
  overrules: ({ plan }) => ({
    inputs: recordedInputs(plan),
    objective: writtenObjective(plan),
    repeats: plan.record?.continues?.repeats[plan.objective.address ?? ""] ?? repeatsOf(plan),
  }),
};
