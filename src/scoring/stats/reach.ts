import { meanOf } from "../../core/mean.js";
import { count } from "../../core/wording.js";
import { showNumber } from "../../formats/number.js";
import type { Plan } from "../../plan/plan.js";
import { samplesOf } from "../../plan/record.js";
import { spreadOf, usualDeviation } from "./noise.js";
import { paceOf, timesOf } from "./pace.js";
import { noiseOf, smallestGain } from "./sensitivity.js";

const repeatsAt = ({ record, objective }: Plan, address = objective.address ?? "") =>
  (record && samplesOf(record, address)?.values) ?? [];

/** For engines that judge on one run: the plan's `min_gain`, or else the deviation of the base's usual run. */
export const minGainOf = (plan: Plan): number => plan.settings.min_gain ?? usualDeviation(repeatsAt(plan));

/** The smallest gain at an address that the night can afford to see, in that address's unit. It is 0 with no noise. */
export function reachAt(plan: Plan, address?: string): number {
  const repeats = repeatsAt(plan, address);
  if (!plan.record || new Set(repeats).size < 2) return 0;
  const isRelative = repeats.every((value) => value > 0);
  const smallest = smallestGain(noiseOf([repeats], isRelative), paceOf(timesOf(plan.settings, plan.record)));
  // The fewest pairs that a result gets already show two deviations.
  return Math.min(isRelative ? smallest * meanOf(repeats) : smallest, 2 * spreadOf(repeats).sd);
}

/** The smallest gain that the night can see, and the attempts that it can afford. Undefined before the baseline. */
export function describeReach(plan: Plan, seconds = plan.settings.budget_hours * 3600): string | undefined {
  const { record, settings, objective } = plan;
  const repeats = repeatsAt(plan);
  if (!record || repeats.length === 0) return undefined;
  const [today, minGain, reach] = [meanOf(repeats), settings.min_gain ?? 0, reachAt(plan)];
  const share = repeats.every((value) => value > 0) ? ` (${showNumber((100 * reach) / today, 2)}%)` : "";
  const sees =
    reach > minGain
      ? `a gain in ${objective.address} of about ${showNumber(reach, 2)}${share} or more by repeating runs`
      : `any gain in ${objective.address}${minGain > 0 ? ` above ${showNumber(minGain, 2)}` : ""}`;
  const times = timesOf(settings, record);
  const { isSlow, cheapPairs } = paceOf(times, times.attempt);
  const runs = reach === 0 ? 1 : isSlow ? 2 : 2 * Math.max(2, cheapPairs);
  const each = times.attempt + (runs - 1) * times.run + (record.testSeconds ?? 0);
  const attempts = count(Math.ceil(seconds / each) * settings.parallel, "attempt");
  return `It can see ${sees}, and afford about ${attempts} of full length.`;
}
