import { meanOf } from "../../core/mean.js";
import { count } from "../../core/wording.js";
import { showNumber } from "../../formats/number.js";
import type { Plan } from "../../plan/plan.js";
import { samplesOf } from "../../plan/record.js";
import { usualDeviation } from "./noise.js";
import { FUTILITY, noiseOf, promiseOf, soughtGain } from "./sensitivity.js";

const baseRepeats = ({ record, objective }: Plan) =>
  (record && samplesOf(record, objective.address ?? "")?.values) ?? [];

/** The plan's `min_gain`, or else the deviation of the base's usual run. */
export const minGainOf = (plan: Plan): number => plan.settings.min_gain ?? usualDeviation(baseRepeats(plan));

/** The smallest gain that the night can see, and the attempts that it can afford. Undefined before the baseline. */
export function describeReach(plan: Plan, seconds = plan.settings.budget_hours * 3600): string | undefined {
  const { record, settings, objective } = plan;
  const repeats = baseRepeats(plan);
  if (!record || repeats.length === 0) return undefined;
  const [today, minGain] = [meanOf(repeats), minGainOf(plan)];
  let sees = `any gain in ${objective.address}${minGain > 0 ? ` above ${showNumber(minGain, 2)}` : ""}`;
  let runs = 1;
  if (new Set(repeats).size > 1) {
    const isRelative = repeats.every((value) => value > 0);
    const noise = noiseOf([repeats], isRelative);
    const sought = soughtGain(noise, minGain, today);
    const size = showNumber(isRelative ? sought * today : sought, 2);
    sees = `a gain in ${objective.address} of about ${size}${isRelative ? ` (${showNumber(100 * sought, 2)}%)` : ""} or more`;
    // So many pairs, on average, show that an attempt which changed nothing is no gain.
    runs = 2 * Math.max(2, Math.ceil(FUTILITY / -promiseOf([0], sought, noise)));
  }
  const each = settings.attempt_minutes * 60 + (runs - 1) * meanOf(record.seconds) + (record.testSeconds ?? 0);
  const attempts = count(Math.ceil(seconds / each) * settings.parallel, "attempt");
  return `It can see ${sees}, and afford about ${attempts} of full length, at ${count(runs, "scorer run")} each.`;
}
