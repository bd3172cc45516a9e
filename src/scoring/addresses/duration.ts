import type { Objective } from "../../plan/objective.js";
import { isToolForm, type Samples } from "../../plan/record.js";
import { addressWords } from "./words.js";

const TIME_UNIT = /^([nuµμm]?s|secs?|seconds|min|minutes)(\/\w+)?$/i;

const TIME_WORD = /^([num]s|s|secs?|(nano|micro|milli)?seconds|millis|time|runtime|walltime|latency|duration|elapsed)$/;

/** Whether an address is a length of time, going by its unit, or else by its name. */
export function isDuration(address: string, { form, unit, values }: Samples): boolean {
  // A tool's address holds the benchmark's name, which says nothing of the number.
  const words = isToolForm(form) ? [] : addressWords(address);
  // A count or a difference of times may well be zero.
  const isDerived = words.some((word) =>
    /^(count|errors?|err|diff|delta|log|lost|late|over|wrong|steps|saved|per)$/.test(word),
  );
  if (isDerived || !values.every((value) => value > 0)) return false;
  return unit ? TIME_UNIT.test(unit) : words.some((word) => TIME_WORD.test(word));
}

/** Whether the objective is a time to lower. */
export const isTime = ({ address, direction }: Objective, samples: Samples): boolean =>
  direction === "min" && isDuration(address, samples);

const RATE_WORD = /^(throughput|speed|speedup|ops|qps|rps|fps|hz|flops|gflops|s|sec|second|ms)$/;

/** Whether the objective is a speed to raise. */
export const isRate = ({ address, direction }: Objective): boolean =>
  direction === "max" && addressWords(address).some((word) => RATE_WORD.test(word));
