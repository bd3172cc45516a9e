import { duration, thousands } from "../../core/wording.js";
import { showNumber } from "../../formats/number.js";
import { showQuantity } from "../../formats/quantity.js";
import { OPERATOR_FOR, wholeObjective } from "../../plan/objective.js";
import type { Plan } from "../../plan/plan.js";
import { samplesOf } from "../../plan/record.js";
import { writtenBar } from "../../plan/statements.js";
import { formOf } from "../comparison/input.js";
import { spreadAt } from "../stats/noise.js";

/** Today's score at one address, as in "bins = 107 (the same in 3 repeats)". */
export function describeBase(plan: Plan, address = plan.objective.address): string | undefined {
  const base = spreadAt(plan, address);
  if (!base) return undefined;
  const unit = plan.record && samplesOf(plan.record, address ?? "")?.unit;
  // Limits are written in the recorded unit, so that comes first.
  const readable = unit === "s" && base.mean < 0.01 ? `, or ${showQuantity(base.mean, unit)}` : "";
  const today = (digits?: number) =>
    `${address} = ${showNumber(base.mean, digits)}${unit ? ` ${unit}` : ""}${readable}`;
  if (base.sd === 0) return `${today()} (the same in ${base.n} repeats)`;
  return `${today(5)} (mean of ${base.n} repeats, standard deviation ${showNumber(base.sd, 2)})`;
}

export function describeObjective(plan: Plan): string | undefined {
  const objective = wholeObjective(plan.objective);
  if (!objective) return undefined;
  const { address, direction, bar } = objective;
  const today = spreadAt(plan, address)?.mean;
  // A bar in the wrong unit, or one set against an older score, shows here.
  const percent = today ? showNumber(Math.abs((100 * (bar - today)) / today), 3) : undefined;
  const distance = today && bar !== today ? `; ${percent}% ${bar < today ? "below" : "above"} today` : "";
  return `${address} ${OPERATOR_FOR[direction]} ${plan.relativeBar ? `${writtenBar(plan)}, which is ${bar}` : bar} (${direction === "min" ? "lower" : "higher"} is better${distance})`;
}

/** The plan's comparison, and how the base fared in it. */
export function describeComparison({ settings, record }: Plan): string | undefined {
  if (!settings.compare || !record?.compared) return settings.compare;
  const { inputs, leftOut, results, seconds } = record.compared;
  const given = `${thousands(inputs)} ${formOf(settings) === "seeds" ? "seeds" : "inputs"}`;
  const rest = leftOut > 0 ? `; ${thousands(leftOut)} more were left out, as too slow or fatal to it` : "";
  const within = settings.tolerance === undefined ? "" : `; numbers may differ by a relative ${settings.tolerance}`;
  return `${settings.compare} (the base agrees with itself on ${given}, and tells ${thousands(results)} of them apart, in ${duration(seconds)}${rest}${within})`;
}
