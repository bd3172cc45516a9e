import { gain } from "../../plan/objective.js";
import { FEWEST_PAIRS, paceOf } from "../../scoring/stats/pace.js";
import { FUTILITY, type Noise, soughtGain } from "../../scoring/stats/sensitivity.js";
import type { History, Node } from "../ledger/history.js";
import { showScore } from "../ledger/notation.js";
import type { Measure } from "../ports.js";
import { type Scored, type Verdict, verdictOnFailure } from "../verdict.js";
import { compareInPairs } from "./compare-in-pairs.js";
import { movedIn } from "./moved.js";
import { newSeed, scorePair, type Trial, verdictOnPair, withoutRival } from "./pairs.js";
import { forgivingOneCrash } from "./recover.js";
import type { Tally } from "./tally.js";
import { judgeThriftily, wasChecked } from "./thrifty.js";

/** An attempt only has to be worth building on. What is reported faces the final test. */
const FOR_AN_ATTEMPT = { evidence: 10, futility: FUTILITY, needsPromise: true };

/** The allowance is for another CPU's rounding. */
const isSame = (a: number | undefined, b: number) => a !== undefined && Math.abs(a - b) <= Math.abs(b) * 1e-9;

/** One run decides, once the parent has been seen to score as it did. Undefined when it has not. */
async function judgeExactly(
  history: History,
  trial: Trial,
  commit: string,
  parent: Node,
): Promise<Verdict | undefined> {
  const { address, direction } = history.start.objective;
  const seed = newSeed(trial);
  const first = await trial.measure(commit, seed);
  if ("status" in first) return { ...verdictOnFailure(first), seed };
  const score = first.readings[address] ?? Number.NaN;
  const ahead = gain(direction, score, parent.score);
  // The allowance keeps 0.4 - 0.3 from being more than 0.1.
  const isGain = ahead > history.terms.minGain + Math.abs(parent.score) * 1e-12;
  const how = isGain ? "Better than" : ahead > 0 ? "Within min_gain of" : ahead === 0 ? "The same as" : "Worse than";
  const judged: Scored = {
    kind: "scored",
    readings: first.readings,
    score,
    seed,
    status: isGain ? "improved" : "no-gain",
    reason: `${how} its parent's ${showScore(history, parent.score, score)}.`,
  };
  const isTrusted = wasChecked(history) && (!isGain || paceOf(history.terms.times).isSlow);
  if (ahead === 0 || isTrusted) return judged;

  const again = await forgivingOneCrash(trial.measure)(parent.commit, seed);
  if ("status" in again) return isGain ? withoutRival(again) : judged;
  return isSame(again.readings[address], parent.score)
    ? { ...judged, pairs: [[seed, score, parent.score]] }
    : undefined;
}

/** The gain that the plan asks for, in the noise's terms. */
const toTheBar = ({ start, base }: History, tally: Tally) => Math.abs(tally.lead(start.objective.bar, base.score));

/** Judges a commit against its parent. `agentSeconds` is what its idea cost, beside which runs are cheap or dear. */
export async function judgeAttempt(
  history: History,
  trial: Trial,
  commit: string,
  parent: Node,
  agentSeconds?: number,
): Promise<Verdict> {
  const exact = history.isNoisy ? undefined : await judgeExactly(history, trial, commit, parent);
  if (exact) return exact;
  // A crash is forgiven only in code that has been seen to run.
  const forgiving = forgivingOneCrash(trial.measure);
  let isFirst = history.isNoisy;
  const measure: Measure = (scored, seed) => {
    const isStrict = isFirst && scored === commit;
    if (isStrict) isFirst = false;
    return (isStrict ? trial.measure : forgiving)(scored, seed);
  };
  const pace = paceOf(history.terms.times, agentSeconds);
  const verdict = pace.isSlow
    ? await judgeThriftily(history, { ...trial, measure }, commit, parent, Math.max(FEWEST_PAIRS, pace.cheapPairs))
    : await compareInPairs(history, { ...trial, measure }, commit, parent, {
        ...FOR_AN_ATTEMPT,
        margin: history.terms.minGain,
        sought: (noise, tally) => soughtGain(noise, pace, toTheBar(history, tally)),
        mostPairs: Math.max(60, pace.attemptPairs),
        cheapPairs: pace.cheapPairs,
      });
  return history.isNoisy ? verdict : { ...verdict, noisy: true };
}

/** For `try`, which says only what is likely. */
export async function judgeQuickly(history: History, trial: Trial, commit: string, parent: Node): Promise<Verdict> {
  const exact = history.isNoisy ? undefined : await judgeExactly(history, trial, commit, parent);
  // Quick runs are cheap, so none from earlier has to stand in for a fresh one.
  const known = paceOf(history.terms.times).isSlow ? history : { ...history, attempts: [] };
  return exact ?? judgeThriftily(known, trial, commit, parent, FEWEST_PAIRS);
}

async function confirmExactly(history: History, trial: Trial, node: Node): Promise<Verdict | undefined> {
  const { start, base } = history;
  const { address } = start.objective;
  const pair = await scorePair(trial, node.commit, base.commit);
  if ("failure" in pair) return verdictOnPair(pair);
  const { seed, mine: readings, theirs } = pair;
  if (!isSame(readings[address], node.score) || !isSame(theirs[address], base.score)) return undefined;
  const reason = "Confirmed: fresh runs of it and of the base gave the same scores.";
  const { score } = node;
  const moved = movedIn(history, [pair]);
  return { kind: "scored", status: "improved", reason, score, readings, moved, pairs: [[seed, score, base.score]] };
}

/** Judges a result against fresh runs of the base. Over a whole search, a false gain passes at most once in 200. */
export async function judgeFinal(history: History, strict: Trial, node: Node): Promise<Verdict> {
  const trial = { ...strict, measure: forgivingOneCrash(strict.measure) };
  const exact = history.isNoisy ? undefined : await confirmExactly(history, trial, node);
  if (exact) return exact;
  // Each try that failed makes the next one harder: the chances 1/400, 1/1200, 1/2400 and so on add up to 1/200.
  const tries = 1 + [...history.finals.values()].filter(({ confirmed }) => !confirmed).length;
  const pace = paceOf(history.terms.times);
  // The gain that is claimed was chosen for being large, so the true one is likely to be smaller.
  const sought = (noise: Noise, tally: Tally) => {
    const usual = soughtGain(noise, pace, toTheBar(history, tally));
    return Math.min(usual, Math.max(tally.lead(node.score, history.base.score), usual / 2));
  };
  const mostPairs = Math.max(150, pace.finalPairs);
  const standard = { evidence: 200 * tries * (tries + 1), futility: 7, margin: 0, sought, mostPairs, isResult: true };
  const verdict = await compareInPairs(history, trial, node.commit, history.base, standard);
  return history.isNoisy ? verdict : { ...verdict, noisy: true };
}
