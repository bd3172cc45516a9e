import { OutOfTime, type TimeBudget } from "../agents/call.js";
import { fault } from "../core/fault.js";
import type { Agent } from "../plan/agent-name.js";
import type { ScorerSetup } from "../scoring/scorer-setup.js";
import { withScoringWorkspace } from "../scoring/scoring-workspace.js";
import { fillTemplate } from "../store/templates.js";
import { proveWalls } from "./canary.js";
import { mayChange, work } from "./work.js";

/** Attempt 0: finds out in a minute, and not in the morning, whether the worker starts and can edit. */
export async function rehearseWorker(scorerSetup: ScorerSetup, worker: Agent, budget: TimeBudget): Promise<string[]> {
  const refuse = (what: string, fix: string) => fault("rehearsal", `In the rehearsal, the worker ${what}`, fix);
  return withScoringWorkspace(scorerSetup, { ...budget, check: "rehearsal", baseOnly: true }, async (scoring) => {
    await proveWalls(scoring);
    budget.onProgress?.("Rehearsing: the worker has to start and make an edit.");
    const prompt = fillTemplate("agents/rehearsal.md", { file: scorerSetup.editableFiles[0] ?? "" });
    const task = {
      n: 0,
      commit: scorerSetup.repository.commit,
      prompt,
      seconds: scorerSetup.settings.attempt_minutes * 60,
    };
    const { answer, changes } = await work(scoring, worker, task, budget).catch((thrown) => {
      throw thrown instanceof OutOfTime ? refuse("met its provider's usage limit.", "Try again later.") : thrown;
    });
    if (answer.failure)
      throw refuse(answer.failure, "See that it is installed and signed in, by running its command yourself.");
    const edited = changes.map(({ path }) => path).filter((path) => mayChange(scoring, path));
    if (edited.length === 0)
      throw refuse(
        "ended without changing an editable file.",
        "See that it reads its prompt from stdin, and may write in its folder without asking.",
      );
    return edited;
  });
}
