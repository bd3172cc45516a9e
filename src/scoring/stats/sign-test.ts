// A bet on the sign of each pair. When neither side is better and the order is random, each sign is a fair coin,
// whatever the noise is like. The wealth of a fair bet reaches W with a chance of at most 1/W, however often it is
// looked at (Ville's inequality).

/** Each share of the purse, and how much of itself it stakes on a pair. The bold one suits a clear gain. */
const STAKES = [
  [0.5, 0.95],
  [0.3, 0.7],
  [0.2, 0.4],
] as const;

export const evidenceAfter = (wins: number, losses: number): number =>
  STAKES.reduce((sum, [share, stake]) => sum + share * (1 + stake) ** wins * (1 - stake) ** losses, 0);

/** The evidence that gains are more often above zero than below. A tie is no bet. */
export const evidenceOf = (gains: readonly number[]): number =>
  evidenceAfter(gains.filter((gain) => gain > 0).length, gains.filter((gain) => gain < 0).length);

/** Where the median lies, with 95% confidence: every value that the same bet, made on either side, does not rule out. */
export function medianInterval(values: readonly number[]): [low: number, high: number] | undefined {
  const sorted = values.toSorted((a, b) => a - b);
  const outer = sorted.findIndex((_, losses) => evidenceAfter(sorted.length - losses, losses) < 40) - 1;
  const [low, high] = [sorted[outer], sorted[sorted.length - 1 - outer]];
  return low === undefined || high === undefined ? undefined : [low, high];
}
