import { gain } from "../../../plan/objective.js";
import { heldOutAddress } from "../../../plan/verifiables.js";
import type { Readings } from "../../../scoring/run/controls.js";
import type { Failure } from "../../../scoring/run/validate.js";
import { medianOf } from "../../../scoring/stats/noise.js";
import type { History, Node } from "../../ledger/history.js";
import { showScores } from "../../ledger/notation.js";
import type { Measure } from "../../ports.js";
import { type Doubt, refused, undecided, type Verdict } from "../../verdict.js";
import { newSeed, scorePair, trialOf } from "../pairs.js";
import { forgivingOneCrash } from "../recover.js";
import { isThrifty, mayWin, type Stage } from "./stage.js";

const NOISY_PAIRS = { least: 3, most: 9 };

/** One held-out run of the commit, the rival's score there, and by how much the gain is more than it has to be. */
interface Compared {
  mine: Readings;
  theirs: number;
  surplus: number;
}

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

/** What the held-out scorer last gave a node. */
const knownScore = ({ start, attempts }: History, { n }: Node): number | undefined =>
  n === 0 ? medianOf(start.heldOutSamples ?? []) : attempts.find((attempt) => attempt.n === n)?.heldOut?.score;

/** A gain has to keep its controls on the held-out scorer, and at least half of its size. */
export const holdout: Stage = async (subject, soFar) => {
  const { history, evaluator, commit, rival, canPay } = subject;
  const { measureHeldOut } = evaluator;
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

  const compared = (mine: Readings, theirs: number, other: Node): Compared => {
    const shown = gain(direction, mine[address] ?? Number.NaN, theirs);
    return { mine, theirs, surplus: shown - neededGain(history, soFar.score, other, theirs) };
  };
  const verdictAfter = (pairs: readonly Compared[], other: Node): Verdict => {
    const middle = (name: string) => medianOf(pairs.map(({ mine }) => mine[name] ?? Number.NaN));
    const heldOut = { score: middle(address), rival: medianOf(pairs.map(({ theirs }) => theirs)), runs };
    const there = Object.keys(pairs[0]?.mine ?? {}).map((name) => [heldOutAddress(name), middle(name)]);
    const tried = { ...soFar, heldOut, readings: { ...soFar.readings, ...Object.fromEntries(there) } };
    if (medianOf(pairs.map(({ surplus }) => surplus)) >= 0) return tried;
    const reason = `${address} went from ${showScores(history, other.score, soFar.score)}, but on the held-out data from ${showScores(history, heldOut.rival, heldOut.score)}. That keeps less than half of the gain.`;
    return { ...tried, ...refused("overfit", reason) };
  };

  const against = async (other: Node): Promise<Verdict> => {
    const trial = trialOf(forgivingOneCrash(counted), canPay);
    const pairs: Compared[] = [];
    const agree = () =>
      pairs.length >= NOISY_PAIRS.least && new Set(pairs.map(({ surplus }) => surplus >= 0)).size === 1;
    do {
      if (pairs.length > 0 && !trial.canPay()) return open("budget", "the budget ran out");
      const pair = await scorePair(trial, commit, other.commit);
      if ("failure" in pair) {
        if (pair.failure.status === "lost") return open("machine", "its launcher lost the job");
        const invalid = refused("overfit", `On the held-out data it is not valid. ${kindOf(pair.failure)}`);
        if (pair.side === "mine") return { ...soFar, ...invalid, heldOut: { runs } };
        // A parent that is broken there must not hold back all that is built on it.
        if (other.n !== base.n && gain(direction, soFar.score, base.score) > 0) return against(base);
        return open("rival", "what it was compared with did not score");
      }
      pairs.push(compared(pair.mine, pair.theirs[address] ?? Number.NaN, other));
    } while (isNoisy && pairs.length < NOISY_PAIRS.most && !agree());
    return verdictAfter(pairs, other);
  };

  const known = isThrifty(subject) ? knownScore(history, rival) : undefined;
  if (known === undefined) return against(rival);
  const once = await counted(commit, newSeed({ random: Math.random }));
  const early = "readings" in once ? verdictAfter([compared(once.readings, known, rival)], rival) : undefined;
  return early?.kind === "scored" ? early : against(rival);
};
