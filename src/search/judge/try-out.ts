import type { History, Node } from "../ledger/history.js";
import type { Evaluator, Outlook } from "../ports.js";
import { judgeQuickly } from "./decide.js";
import { runStages } from "./judge-commit.js";
import { trialOf } from "./pairs.js";
import { controls } from "./stages/controls.js";
import { sameResults } from "./stages/same-results.js";
import type { Stage } from "./stages/stage.js";
import { test } from "./stages/test.js";

const score: Stage = ({ history, evaluator, commit, rival }) =>
  judgeQuickly(history, trialOf(evaluator.measure), commit, rival);

/** Judges a patch as an attempt on `rival` would be, with few runs. It leaves out the audit and all that is held out. */
export async function tryOut(history: History, evaluator: Evaluator, patch: string, rival: Node): Promise<Outlook> {
  const made = await evaluator.apply(patch, rival.commit);
  if (typeof made === "string") return { status: "discarded", reason: made };
  const subject = { history, evaluator, rival, ...made };
  const { status, reason, score: value, detail } = await runStages([test, sameResults(1), score, controls], subject);
  return { status, reason, score: value, detail };
}
