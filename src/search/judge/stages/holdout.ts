import { showChange } from "../../../formats/number.js";
import { gain } from "../../../plan/objective.js";
import { heldOutAddress } from "../../../plan/verifiables.js";
import type { Readings } from "../../../scoring/run/controls.js";
import type { Failure } from "../../../scoring/run/validate.js";
import { medianOf } from "../../../scoring/stats/noise.js";
import type { History, Node } from "../../ledger/history.js";
import type { Measure } from "../../ports.js";
import { type Doubt, refused, type Scored, undecided, type Verdict } from "../../verdict.js";
import { scorePair, trialOf } from "../pairs.js";
import { forgivingOneCrash } from "../recover.js";
import { mayWin, type Stage } from "./stage.js";

const NOISY_PAIRS = { least: 3, most: 9 };

/** The gain that the held-out scorer has to show, when it gives the rival `theirs`: half of the same share of the score. */
function neededGain({ start, terms }: History, score: number, rival: Node, theirs: number): number {
  const { bound } = terms.limits ?? {};
  // At zero there is no share to take, and near the bound there is less left to gain.
  const share = rival.score === 0 || theirs === 0 ? 1 : Math.abs(theirs / rival.score);
  const room =
    bound === undefined || bound === rival.score ? share : Math.abs((bound - theirs) / (bound - rival.score));
  return (Math.max(0, gain(start.objective.direction, score, rival.score)) * Math.min(share, room) * (1 - 1e-9)) / 2;
}

/** Its output may quote the hidden data, and the ledger may be committed, so only the kind of failure is told. */
const kindOf = ({ cause, reason }: Failure) =>
  cause === "control" ? reason : cause === "no-score" ? "It gave no score." : "The run failed.";

/** A gain has to keep its controls on the held-out scorer, and at least half of its size. */
export const holdout: Stage = async ({ history, evaluator: { measureHeldOut }, commit, rival, canPay }, soFar) => {
  if (!measureHeldOut || !mayWin(history, soFar)) return undefined;
  const { base, start } = history;
  const { address, direction } = start.objective;
  const isNoisy = history.isNoisy || new Set(start.heldOutSamples).size > 1;
  let runs = 0;
  const counted: Measure = (scored, seed) => {
    runs++;
    return measureHeldOut(scored, seed);
  };
  const open = (cause: Doubt, why: string) => ({
    ...undecided(cause, `Not confirmed, since ${why} on the held-out data.`),
    heldOut: { runs },
  });

  const against = async (other: Node, found: Scored): Promise<Verdict> => {
    const trial = trialOf(forgivingOneCrash(counted), canPay);
    const pairs: { mine: Readings; theirs: number; surplus: number }[] = [];
    const agree = () =>
      pairs.length >= NOISY_PAIRS.least && new Set(pairs.map(({ surplus }) => surplus >= 0)).size === 1;
    do {
      if (pairs.length > 0 && !trial.canPay()) return open("budget", "the budget ran out");
      const pair = await scorePair(trial, commit, other.commit);
      if ("failure" in pair) {
        if (pair.failure.status === "lost") return open("machine", "its launcher lost the job");
        const invalid = refused("overfit", `On the held-out data it is not valid. ${kindOf(pair.failure)}`);
        if (pair.side === "mine") return { ...found, ...invalid, heldOut: { runs } };
        // A parent that is broken there must not hold back all that is built on it.
        if (other.n !== base.n && gain(direction, found.score, base.score) > 0) return against(base, found);
        return open("rival", "what it was compared with did not score");
      }
      const theirs = pair.theirs[address] ?? Number.NaN;
      const shown = gain(direction, pair.mine[address] ?? Number.NaN, theirs);
      pairs.push({ mine: pair.mine, theirs, surplus: shown - neededGain(history, found.score, other, theirs) });
    } while (isNoisy && pairs.length < NOISY_PAIRS.most && !agree());

    const middle = (name: string) => medianOf(pairs.map(({ mine }) => mine[name] ?? Number.NaN));
    const heldOut = { score: middle(address), rival: medianOf(pairs.map(({ theirs }) => theirs)), runs };
    const there = Object.keys(pairs[0]?.mine ?? {}).map((name) => [heldOutAddress(name), middle(name)]);
    const tried = { ...found, heldOut, readings: { ...found.readings, ...Object.fromEntries(there) } };
    if (medianOf(pairs.map(({ surplus }) => surplus)) >= 0) return tried;
    const reason = `${address} went from ${showChange(other.score, found.score, 5)}, but on the held-out data from ${showChange(heldOut.rival, heldOut.score, 5)}. That keeps less than half of the gain.`;
    return { ...tried, ...refused("overfit", reason) };
  };
  return against(rival, soFar);
};
