import type { Caller } from "../../core/caller.js";
import { count, some } from "../../core/wording.js";
import { gain } from "../../plan/objective.js";
import { showCondition } from "../../plan/verifiables.js";
import { meets } from "../../scoring/run/controls.js";
import { newSeed, trialOf } from "../judge/pairs.js";
import { holdout } from "../judge/stages/holdout.js";
import type { Final } from "../ledger/entries.js";
import type { History, Node } from "../ledger/history.js";
import { showScore } from "../ledger/notation.js";
import type { LentScorer } from "../machine/scorer-queue.js";
import { judgeRemoval, type Removal, removalAfter, toleranceOf } from "./costs-nothing.js";
import { commitHunks, type Hunk, hunksOf, showHunk } from "./hunks.js";
import { leaveOut } from "./leave-out.js";
import { judgePart, skepticsNote } from "./part.js";

/** What `promote --minimal` did. */
export interface Trimming {
  /** How many hunks the whole change has. */
  hunks: number;
  /** Each as `path` or `path:line`, by the base's lines. Empty when the whole was kept. */
  leftOut: string[];
  /** How many hunks stay only because the scorings did not settle them. */
  unsettled: number;
  /** The scorer's runs in choosing the hunks. Confirming what is left comes on top. */
  scorings: number;
  /** Why the whole was kept, though a part had seemed enough or none could be tried. */
  failed?: string;
}

export interface Trimmed {
  trimming: Trimming;
  /** The part, once it is confirmed: its commit, a history with it in the attempt's place, and what it lacks. */
  part?: { tree: string; history: History; leftOut: string };
}

const SAID: Record<Removal, string> = {
  free: "it scores as well, so that is left out",
  costs: "it does worse",
  breaks: "it fails",
  unknown: "the runs settle nothing, so that stays",
};

/** Hunks are chosen by the scorer alone, so one that helps only on other cases would go unnoticed. */
async function heldOutLoss(
  history: History,
  evaluator: LentScorer,
  whole: Node,
  { heldOut }: Final,
): Promise<string | undefined> {
  if (heldOut?.score === undefined || heldOut.rival === undefined) return undefined;
  const asGain = { kind: "scored", status: "improved", reason: "", score: whole.score, readings: {} } as const;
  const there = await holdout({ history, evaluator, commit: whole.commit, rival: history.base }, asGain);
  const { score, rival } = there?.heldOut ?? {};
  if (score === undefined || rival === undefined) return undefined;
  const { objective, heldOutSamples } = history.start;
  const [all, part] = [
    gain(objective.direction, score, rival),
    gain(objective.direction, heldOut.score, heldOut.rival),
  ];
  const allowed = history.isNoisy || new Set(heldOutSamples).size > 1 ? 0.1 : 1e-9;
  return all - part > Math.abs(all) * allowed
    ? `On the held-out data it scores ${showScore(history, heldOut.score, score)}, and the whole ${showScore(history, score, heldOut.score)}.`
    : undefined;
}

/** The part, if it is confirmed and loses nothing that the whole has. Text is the reason why not. */
async function confirmPart(
  history: History,
  scorer: LentScorer,
  whole: Node,
  commit: string,
): Promise<History | string> {
  const part = await judgePart(history, scorer, whole.n, commit);
  if (typeof part === "string") return part;
  const lost = history.terms.conditions.find(
    (check) => meets(whole.readings ?? {}, check) && !meets(part.final.readings ?? {}, check),
  );
  if (lost) return `It misses \`${showCondition(lost)}\`, which the whole meets.`;
  return (await heldOutLoss(part.history, scorer, whole, part.final)) ?? part.history;
}

function describeLeftOut(history: History, whole: Node, { leftOut, hunks, scorings }: Trimming): string {
  const loss = history.isNoisy ? `no more than ${showScore(history, toleranceOf(history, whole))}` : "nothing";
  return [
    `The whole scored ${showScore(history, whole.score)}.`,
    `Of its ${count(hunks, "hunk")}, this leaves out ${leftOut.length}, which ${count(scorings, "scoring")} showed to be worth ${loss}: ${some(leftOut, 10)}.`,
    "The figures and the evidence are of what is left. The workers' notes are of the whole.",
    ...skepticsNote(history, whole.n),
  ].join(" ");
}

/** Leaves out of a result what gains nothing, in at most `most` runs of the scorer, and confirms the rest. */
export async function trim(
  known: History,
  scorer: LentScorer,
  whole: Node,
  { most, onProgress }: Caller & { most: number },
): Promise<Trimmed> {
  const { workspace } = scorer.scoring;
  const hunks = await hunksOf(workspace, whole.commit);
  const trimming: Trimming = { hunks: hunks.length, leftOut: [], unsettled: 0, scorings: 0 };
  if (hunks.length < 2) return { trimming };

  let history = known;
  const trial = trialOf(
    (commit, seed) => {
      trimming.scorings++;
      return scorer.measure(commit, seed);
    },
    () => trimming.scorings + (history.isNoisy ? 2 : 1) <= most,
  );
  // A scorer that fails by itself would make every hunk seem needed.
  const now = await trial.measure(whole.commit, newSeed(trial));
  if ("status" in now) return { trimming: { ...trimming, failed: `The whole does not score now. ${now.reason}` } };
  const drift = Math.abs((now.readings[known.start.objective.address] ?? Number.NaN) - whole.score);
  if (!(drift <= Math.abs(whole.score) * 1e-9)) history = { ...known, isNoisy: true };

  const costOf = async (rest: Hunk[], gone: Hunk[]) => {
    const commit = await commitHunks(workspace, rest);
    const scored = await judgeRemoval(history, trial, commit, whole);
    const failure = scored === "free" && (await scorer.test(commit));
    const removal = failure ? removalAfter(failure) : scored;
    onProgress?.(`Without ${some(gone.map(showHunk), 3)}, ${SAID[removal]}.`);
    return removal;
  };
  const { kept, unsettled } = await leaveOut(hunks, { costOf, canPay: trial.canPay });
  trimming.unsettled = unsettled;
  if (kept.length === hunks.length) return { trimming };

  onProgress?.(`Confirming the ${count(kept.length, "hunk")} left against the base.`);
  const confirmed = await confirmPart(history, scorer, whole, await commitHunks(workspace, kept));
  const leftOut = hunks.filter((hunk) => !kept.includes(hunk)).map(showHunk);
  if (typeof confirmed === "string")
    return { trimming: { ...trimming, failed: `Without ${some(leftOut)}, it did not stand. ${confirmed}` } };
  trimming.leftOut = leftOut;
  const tree = await commitHunks(workspace, kept, true);
  return { trimming, part: { tree, history: confirmed, leftOut: describeLeftOut(history, whole, trimming) } };
}
