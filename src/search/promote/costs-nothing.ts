import { gain } from "../../plan/objective.js";
import { meets } from "../../scoring/run/controls.js";
import type { Failure } from "../../scoring/run/validate.js";
import { spreadOf } from "../../scoring/stats/noise.js";
import { evidenceAfter } from "../../scoring/stats/sign-test.js";
import { carriedOver, newSeed, scorePair, type Trial } from "../judge/pairs.js";
import type { History, Node } from "../ledger/history.js";

/** `breaks`: the part gave no valid score. `unknown`: the runs did not settle it. */
export type Removal = "free" | "costs" | "breaks" | "unknown";

/** A removal that costs more than the tolerance passes at most once in this many. */
const EVIDENCE = 10;
/** Keeping a hunk does no harm, so three lost pairs are enough for that. */
const COUNTER_EVIDENCE = 5;
const MOST_PAIRS = 20;

export const removalAfter = ({ status }: Failure): Removal => (status === "lost" ? "unknown" : "breaks");

/** The loss that counts as none: two deviations of a pair of runs, and never more than a tenth of the gain. */
export function toleranceOf({ isNoisy, start, base, finals }: History, whole: Node): number {
  // The allowance is for rounding.
  if (!isNoisy) return Math.abs(whole.score) * 1e-12;
  const pairs = finals.get(whole.n)?.pairs ?? [];
  const runs = pairs.length >= 3 ? pairs.map(([, mine]) => mine) : start.samples;
  const deviation = Math.SQRT2 * spreadOf(runs).sd;
  return Math.min(2 * deviation, gain(start.objective.direction, whole.score, base.score) / 10);
}

/**
 * Whether a part of a result scores as well as the whole. It is always held against the whole, so that small losses
 * do not add up. Under noise, failing to see a loss is not enough: the pairs have to show that there is none.
 */
export async function judgeRemoval(history: History, trial: Trial, part: string, whole: Node): Promise<Removal> {
  const { address, direction } = history.start.objective;
  const isLevel = (score = Number.NaN) => gain(direction, score, whole.score) >= -toleranceOf(history, whole);
  if (!history.isNoisy) {
    const scored = await trial.measure(part, newSeed(trial));
    if ("status" in scored) return removalAfter(scored);
    const held = history.terms.conditions.filter(
      (check) => !check.heldOut && !check.paired && meets(whole.readings ?? {}, check),
    );
    return isLevel(scored.readings[address]) && held.every((check) => meets(scored.readings, check)) ? "free" : "costs";
  }

  let [wins, losses] = [0, 0];
  while (wins + losses < MOST_PAIRS && trial.canPay()) {
    const runs = await scorePair(trial, part, whole.commit);
    if ("failure" in runs) return runs.side === "mine" ? removalAfter(runs.failure) : "unknown";
    const pair = [runs.mine[address] ?? Number.NaN, runs.theirs[address] ?? Number.NaN] as const;
    if (isLevel(carriedOver([pair], whole.score)[0])) wins++;
    else losses++;
    if (evidenceAfter(wins, losses) >= EVIDENCE) return "free";
    if (evidenceAfter(losses, wins) >= COUNTER_EVIDENCE) return "costs";
  }
  return "unknown";
}
