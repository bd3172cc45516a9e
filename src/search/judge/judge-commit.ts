import type { Node } from "../ledger/history.js";
import type { Evidence, Verdict } from "../verdict.js";
import { judgeFinal } from "./decide.js";
import { trialOf } from "./pairs.js";
import { audit } from "./stages/audit.js";
import { controls } from "./stages/controls.js";
import { holdout } from "./stages/holdout.js";
import { reach } from "./stages/reach.js";
import { sameResults } from "./stages/same-results.js";
import { score } from "./stages/score.js";
import { type Hearing, skeptics } from "./stages/skeptics.js";
import type { Passed, Stage, Subject } from "./stages/stage.js";
import { test } from "./stages/test.js";

/** What an attempt or a cheat goes through while it has the scorer. */
const ON_THE_SCORER = [test, sameResults(1), score, controls, audit, holdout];
/** What an attempt then goes through, while other attempts may use the scorer. */
const AFTER_THE_SCORER = [skeptics];
/** What a result goes through once it has beaten the base. */
const FOR_A_RESULT = [controls, holdout, reach];

/** Runs stages in order, until one refuses the commit or cannot decide. */
export async function runStages<Given>(
  stages: readonly Stage<Given>[],
  given: Given,
  from?: Verdict,
): Promise<Verdict> {
  let verdict = from;
  let seen: Passed = {};
  for (const stage of stages) {
    if (verdict && verdict.kind !== "scored") break;
    const found: Verdict | Passed | undefined = await stage(given, verdict);
    // The evidence is kept whatever follows. The score is kept only by a stage that passes it on.
    const { score: _, readings: __, interval: ___, ...evidence } = verdict ?? {};
    if (found?.kind) verdict = { ...evidence, ...found };
    else seen = { ...seen, ...found };
  }
  if (!verdict) throw new Error("One of the stages has to score the commit.");
  return { ...verdict, ...(seen as Evidence) };
}

export const judgeCommit = (subject: Subject): Promise<Verdict> => runStages(ON_THE_SCORER, subject);

export const challenge = (hearing: Hearing, verdict: Verdict): Promise<Verdict> =>
  runStages(AFTER_THE_SCORER, hearing, verdict);

/** Judges a result against the base. It is confirmed if the verdict is `improved`. */
export async function confirmResult(
  { history, evaluator, canPay }: Pick<Subject, "history" | "evaluator" | "canPay">,
  node: Node,
): Promise<Verdict> {
  const subject = { history, evaluator, canPay, commit: node.commit, rival: history.base, isResult: true };
  const againstBase: Stage = () => judgeFinal(history, trialOf(evaluator.measure, canPay), node);
  const verdict = await runStages([sameResults(10), againstBase], subject);
  return verdict.status === "improved" ? runStages(FOR_A_RESULT, subject, verdict) : verdict;
}
