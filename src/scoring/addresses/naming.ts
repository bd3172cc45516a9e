import { kindOf } from "../../formats/units.js";
import { isToolForm, type Samples } from "../../plan/record.js";
import { isFunctionScorer } from "../calls/named-function.js";
import { addressWords } from "./words.js";

/** The unit that was printed, or else the one that ends the address, as in `parse_ms`. */
export function unitAt(address: string, samples: Samples | undefined): string | undefined {
  if (samples?.unit || !samples || isToolForm(samples.form)) return samples?.unit;
  const words = addressWords(address);
  const isPlain = !words.includes("per") && !address.includes("/");
  // `min` may be a minimum, and `s` may end a rate.
  return isPlain ? words.slice(-1).find((word) => kindOf(word) && !/^(min|h|s|secs?)$/.test(word)) : undefined;
}

/** What people call the thing that is measured: a function's or a benchmark's name, without the statistic. */
export function subjectAt(address: string, samples: Samples | undefined, scorer = ""): string {
  const [, file, name] = (isFunctionScorer(scorer) && /([^\s/']+):([^\s']+)/.exec(scorer)) || [];
  if (name && address === "time_ms") return name === "default" ? (file ?? name) : name;
  const isTimed =
    samples && isToolForm(samples.form) && /\.(mean|median|min|hz|time|real_time|ns_per_\w+)$/.test(address);
  return isTimed ? address.replace(/\.\w+$/, "").replace(/^(test|bench|BM)_(?=.)/, "") : address;
}
