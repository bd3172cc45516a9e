/** The words of an address, in lower case: `evalLoss.p50_ms` has four. */
export const addressWords = (address: string): string[] =>
  address
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^a-z0-9]+/);

const USUALLY = {
  min: /^(loss|errors?|err|time|seconds|secs?|ms|ns|us|latency|duration|elapsed|size|bytes|kb|mb|memory|rss|allocs|cost|perplexity|ppl|bpb|r?mse|mae|wer|failed|missed|wrong)$/,
  max: /^(acc|accuracy|f1|auc|recall|precision|reward|throughput|speedup|qps|rps|fps|hz|bleu|coverage|profit|passed)$/,
};

/** Whether lower or higher is usually better for a number of this name. */
export function directionOfName(address: string): "min" | "max" | undefined {
  const words = addressWords(address);
  if (/\bper (s|sec|second)$/.test(words.join(" "))) return "max";
  // A ratio or a saving may turn a name round: rows_per_mb, time_saved.
  if (words.some((word) => /^(per|saved|neg|negative|reduction|gain)$/.test(word))) return undefined;
  const [only, other] = (["min", "max"] as const).filter((direction) =>
    words.some((word) => USUALLY[direction].test(word)),
  );
  return other ? undefined : only;
}
