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

const TURNS_ROUND =
  /^(saved|savings?|neg|negative|reduction|gain|free|available|avail|remaining|left|spare|idle|headroom|inverse|inv)$/;
const IS_COUNTED =
  /\b(tok|tokens|req|requests|ops|it|iters?|samples|images|img|rows|items|events|[kmg]i?b) (s|sec|ms)$/;

/** Whether a name may mean the opposite of its other words and its unit, as `time_saved` and `free_memory` do. */
export const mayTurnRound = (address: string): boolean =>
  addressWords(address).some((word) => TURNS_ROUND.test(word)) || IS_COUNTED.test(addressWords(address).join(" "));

/** Whether lower or higher is usually better for a number of this name. */
export function directionOfName(address: string): "min" | "max" | undefined {
  const words = addressWords(address.replace(/\/_?(?=(s|sec|second|ms|min)\W*$)/i, "_per_"));
  const said = (direction: "min" | "max") => words.some((word) => USUALLY[direction].test(word));
  if (/\bper (s|sec|second)$/.test(words.join(" ").trim()))
    return words.some((word) => /^(errors?|fail\w*|timeouts?|drop\w*|miss\w*|cost|faults?)$/.test(word))
      ? undefined
      : "max";
  if (words.includes("per") || mayTurnRound(address)) return undefined;
  const [only, other] = (["min", "max"] as const).filter(said);
  return other ? undefined : only;
}
