import type { Answer } from "../../agents/call.js";
import { hostCaution } from "../../agents/host-caution.js";
import { OutOfTime, SignedOut } from "../../agents/limits.js";
import { fault } from "../../core/fault.js";
import type { TimeBudget } from "../../exec/back-off.js";
import { sumAt } from "../../formats/json.js";
import type { Agent } from "../../plan/agent-name.js";
import type { ScorerSetup } from "../../scoring/inputs/scorer-setup.js";
import { withScoringWorkspace } from "../../scoring/run/scoring-workspace.js";
import { fillTemplate } from "../../store/templates.js";
import { showDollars } from "../ledger/cost.js";
import type { Spend } from "../ledger/entries.js";
import { describeDropped } from "../ledger/paths.js";
import { type Pay, spendOf } from "../night/spend-limit.js";
import { limitReached, work } from "../night/work.js";
import { workerIn } from "./agents.js";
import { proveSandbox } from "./canary.js";
import { learnWrites, sortChanges } from "./changes.js";

const refuse = (what: string, fix: string) => fault("rehearsal", `In the rehearsal, the worker ${what}`, fix);

function explain(thrown: unknown): never {
  if (thrown instanceof SignedOut)
    throw refuse(
      `was signed out, or had no credit. It ${thrown.failure}`,
      "Run its command yourself, and sign in or add credit.",
    );
  throw thrown instanceof OutOfTime ? refuse(`was not served. It ${thrown.message}`, "Try again later.") : thrown;
}

/** Attempt 0: finds out in a minute, and not in the morning, whether the worker makes an edit that would be scored. */
export async function rehearseWorker(
  scorerSetup: ScorerSetup,
  worker: Agent,
  budget: TimeBudget,
): Promise<{ edited: string[]; spends: Spend[] }> {
  const { settings, repository, editableFiles } = scorerSetup;
  const options = { ...budget, check: "rehearsal", baseOnly: true };
  const answers: Answer[] = [];
  const pay: Pay = async (_, call) => {
    const spent = sumAt(answers, "cost") ?? 0;
    const left = settings.budget_usd && settings.budget_usd - spent;
    if (left !== undefined && left <= 0)
      throw refuse(
        `spent ${showDollars(spent)}, and was not served. It ${answers.at(-1)?.failure}`,
        "Try again later.",
      );
    const answer = await call(left);
    answers.push(answer);
    return answer;
  };
  return withScoringWorkspace(scorerSetup, { ...options, isWorkers: true }, async (scoring) => {
    await proveSandbox(scoring);
    budget.onProgress?.("Rehearsing: the worker has to start and make an edit.");
    const prompt = fillTemplate("agents/rehearsal.md", { file: editableFiles[0] ?? "" });
    const task = { n: 0, prompt, seconds: settings.attempt_minutes * 60 };
    const answer = await work(workerIn(scoring, worker), repository.commit, task, pay, budget).catch(explain);
    const failed = (how: string) =>
      refuse(
        how,
        [hostCaution(worker), "See that it is installed and signed in, by running its command yourself."]
          .filter(Boolean)
          .join(" "),
      );
    if (answer.failure && !limitReached(answer)) throw failed(answer.failure);

    const writes = () => withScoringWorkspace(scorerSetup, options, learnWrites);
    const { paths, dropped, offence } = await sortChanges(scoring, writes);
    if (offence)
      throw refuse(
        `made a change that would discard an attempt. ${offence}`,
        "Keep it from doing that, or add the path to `editable`.",
      );
    if (paths.length === 0)
      throw answer.failure
        ? failed(answer.failure)
        : refuse(
            "ended without changing an editable file.",
            "See that it reads its prompt from stdin, and may write in its folder without asking.",
          );
    if (dropped.length > 0) budget.onProgress?.(describeDropped(dropped));
    return { edited: paths, spends: answers.flatMap((each) => spendOf(each, 0, "worker") ?? []) };
  });
}
