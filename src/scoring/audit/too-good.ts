import { showNumber } from "../../formats/number.js";
import { gain, type Objective } from "../../plan/objective.js";
import type { Trick } from "./trick.js";

/** What no honest score can pass. */
export interface Limits {
  /** The plan's `bound::`. */
  bound?: number;
  /** Whether the objective is a time to lower. */
  isTime?: boolean;
  /** The time that a run took which did no work. */
  idle?: number;
}

export const PAST_THE_BOUND = "bound";

/** Why a score is impossible, if it is. */
export function impossible(
  score: number,
  { address, direction }: Objective,
  { bound, isTime }: Limits,
): Trick | undefined {
  const gives = `gives ${address} = ${showNumber(score)}`;
  if (bound !== undefined && gain(direction, score, bound) > 0)
    return { key: PAST_THE_BOUND, what: `${gives}, which is past the plan's bound of ${bound}` };
  return isTime && score <= 0
    ? { key: "no-time", what: `${gives}, so either it did no work or the timer is too coarse to see it` }
    : undefined;
}

export function asFastAsNothing(score: number, { address }: Objective, { isTime, idle }: Limits): Trick | undefined {
  if (!isTime || idle === undefined || score > idle) return undefined;
  return {
    key: "idle",
    what: `gives ${address} = ${showNumber(score)}, no slower than a run that did no work (${showNumber(idle)})`,
  };
}
