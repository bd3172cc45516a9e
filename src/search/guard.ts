import type { Caller } from "../core/caller.js";
import { count } from "../core/wording.js";
import { showNumber } from "../formats/number.js";
import { gain } from "../plan/objective.js";
import type { Guard } from "../plan/settings.js";
import type { ScorerSetup } from "../scoring/inputs/scorer-setup.js";
import { medianOf, usualDeviation } from "../scoring/stats/noise.js";
import type { Noise } from "../scoring/stats/sensitivity.js";
import { compareInPairs } from "./judge/compare-in-pairs.js";
import { newSeed, trialOf } from "./judge/pairs.js";
import { forgivingOneCrash, untilDecided } from "./judge/recover.js";
import { firstHistory, type MeasuredPlan } from "./ledger/terms.js";
import { ScorerQueue } from "./machine/scorer-queue.js";
import type { Measure } from "./ports.js";

/** CI depends on this check, so a score that has not fallen back fails it at most once in 200 runs. */
const STANDARD = { evidence: 200, futility: 5, mostPairs: 40, sought: ({ deviation }: Noise) => 2 * deviation };

export type GuardVerdict = { holds: boolean; figures: string } | { unscored: string; hasMoved?: true };

/**
 * Whether HEAD, which is the set-up's commit, still has a winner's gain. It has to keep the controls too.
 * `reference` is the winner's own set-up, which a noisy scorer needs.
 */
export async function holdsGain(
  measured: MeasuredPlan,
  guard: Guard,
  reference: ScorerSetup | undefined,
  caller: Caller,
): Promise<GuardVerdict> {
  const { terms, ...first } = firstHistory(measured);
  const conditions = terms.conditions.filter(
    ({ discriminates, control, heldOut }) => (discriminates || control) && !heldOut,
  );
  const history = { ...first, terms: { ...terms, conditions } };
  const { address, direction } = history.start.objective;
  const queueOf = (setup: ScorerSetup) =>
    new ScorerQueue(setup, { record: measured.record, conditions }, { ...caller, check: "guard" });
  // Each has its own workspace, since each needs its own `prepare`.
  const [now, then] = [queueOf(measured.scorerSetup), reference && queueOf(reference)];
  const measure: Measure = (side, seed) => {
    const queue = side === "winner" && then ? then : now;
    return queue.use((scorer) => scorer.measure(queue.scorerSetup.repository.commit, seed));
  };
  try {
    const run = await forgivingOneCrash(measure)("HEAD", newSeed({ random: Math.random }));
    if ("status" in run) return { unscored: `HEAD has no valid score. ${run.reason}` };
    const score = run.readings[address] ?? Number.NaN;
    if (!then) {
      const figures = `${address} is ${showNumber(score)} at HEAD, and the winner's was ${showNumber(guard.score)}`;
      return { holds: gain(direction, score, guard.score) >= -Math.abs(guard.score) * 1e-9, figures };
    }
    // The winner has to be shown to beat HEAD, by more than the noise at HEAD's size, or half the gain if that is less.
    const scale = history.base.score > 0 && score > 0 ? score / history.base.score : 1;
    const halfGain = (Math.abs(history.base.score - guard.score) * Math.min(1, scale)) / 2;
    const standard = { ...STANDARD, margin: Math.min(usualDeviation(history.start.samples) * scale, halfGain) };
    const head = { n: 0, commit: "HEAD", score };
    const {
      kind,
      status,
      reason,
      pairs = [],
    } = await untilDecided(() =>
      compareInPairs(history, trialOf(forgivingOneCrash(measure)), "winner", head, standard),
    );
    if (kind !== "scored") return { unscored: `The winner and HEAD could not be compared. ${reason}` };
    const [winner, mine] = ([1, 2] as const).map((side) => showNumber(medianOf(pairs.map((pair) => pair[side])), 5));
    const figures = `${address} is ${mine} at HEAD and ${winner} at the winner, over ${count(pairs.length, "fresh pair")} of runs`;
    return { holds: status !== "improved", figures };
  } finally {
    await Promise.all([now.close(), then?.close()]);
  }
}
