import { showChange } from "../../../formats/number.js";
import { gain } from "../../../plan/objective.js";
import { heldOutAddress } from "../../../plan/verifiables.js";
import type { Readings } from "../../../scoring/run/controls.js";
import { medianOf } from "../../../scoring/stats/noise.js";
import type { HeldOut } from "../../ledger/entries.js";
import type { History, Node } from "../../ledger/history.js";
import { type Measure, retryOnce, scorePair, type Trial } from "../compare.js";

const NOISY_PAIRS = { least: 3, most: 9 };

/** What the held-out scorer makes of a gain. `why` is set when it does not hold there. */
export interface HeldOutVerdict {
  heldOut: HeldOut;
  /** Its numbers, under the names that checks give them. */
  readings: Readings;
  why?: string;
  /** The budget ran out before the pairs settled it. */
  unpaid?: true;
  /** Its rival did not score there, which says nothing against it. */
  unsettled?: true;
}

/** A gain has to keep its controls on the held-out scorer, and at least half of its size as a share of the score. */
export async function judgeHeldOut(
  history: History,
  strict: Trial,
  node: Omit<Node, "n">,
  rival: Node,
): Promise<HeldOutVerdict> {
  const { objective, heldOutSamples = [] } = history.start;
  const { address, direction } = objective;
  let runs = 0;
  const counted: Measure = (commit, seed) => {
    runs++;
    return strict.measure(commit, seed);
  };
  const trial = { ...strict, measure: retryOnce(counted) };
  const isNoisy = history.isNoisy || new Set(heldOutSamples).size > 1;
  const seen = gain(direction, node.score, rival.score);
  const pairs: [mine: Readings, theirs: number][] = [];
  const { bound } = history.terms.limits ?? {};
  /** How the gain carries over to another starting score. Near the bound there is less to gain. At zero there is no share to take. */
  const scaleAt = (theirs: number) => {
    const share = rival.score === 0 || theirs === 0 ? 1 : Math.abs(theirs / rival.score);
    return bound === undefined || bound === rival.score
      ? share
      : Math.min(share, Math.abs((bound - theirs) / (bound - rival.score)));
  };
  /** By how much each pair is ahead of half the gain. */
  const surpluses = () =>
    pairs.map(([mine, theirs]) => {
      return (
        gain(direction, mine[address] ?? Number.NaN, theirs) - (Math.max(0, seen) * scaleAt(theirs) * (1 - 1e-9)) / 2
      );
    });
  const isSettled = () =>
    !isNoisy ||
    pairs.length >= NOISY_PAIRS.most ||
    (pairs.length >= NOISY_PAIRS.least && new Set(surpluses().map((surplus) => surplus >= 0)).size === 1);

  do {
    if (pairs.length > 0 && !trial.canPay()) {
      const why = "Not confirmed, since the budget ran out on the held-out data.";
      return { heldOut: { runs }, readings: {}, why, unpaid: true };
    }
    const { mine, theirs } = await scorePair(trial, node.commit, rival.commit);
    // Its output may quote the hidden data, and the ledger may be committed, so only the kind of failure is kept.
    if ("status" in mine) {
      const how =
        mine.cause === "control" ? mine.reason : mine.cause === "no-score" ? "It gave no score." : "The run failed.";
      return { heldOut: { runs }, readings: {}, why: `On the held-out data it is not valid. ${how}` };
    }
    if (!theirs || "status" in theirs) {
      const { base } = history;
      // A parent that is broken there must not hold back all that is built on it.
      if (rival.n !== base.n && gain(direction, node.score, base.score) > 0) {
        const verdict = await judgeHeldOut(history, strict, node, base);
        return { ...verdict, heldOut: { ...verdict.heldOut, runs: runs + verdict.heldOut.runs } };
      }
      const why = "Not confirmed, since what it was compared with did not score on the held-out data.";
      return { heldOut: { runs }, readings: {}, why, unsettled: true };
    }
    pairs.push([mine.readings, theirs.readings[address] ?? Number.NaN]);
  } while (!isSettled());

  const middle = (name: string) => medianOf(pairs.map(([mine]) => mine[name] ?? Number.NaN));
  const heldOut = { score: middle(address), rival: medianOf(pairs.map(([, theirs]) => theirs)), runs };
  const readings = Object.fromEntries(
    Object.keys(pairs[0]?.[0] ?? {}).map((name) => [heldOutAddress(name), middle(name)]),
  );
  if (medianOf(surpluses()) >= 0) return { heldOut, readings };
  return {
    heldOut,
    readings,
    why: `${address} went from ${showChange(rival.score, node.score, 5)}, but on the held-out data from ${showChange(heldOut.rival, heldOut.score, 5)}. That keeps less than half of the gain.`,
  };
}
