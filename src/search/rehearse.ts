import { OutOfTime, type Patience } from "../agents/call.js";
import { withBench } from "../measure/bench.js";
import type { Harness } from "../measure/harness.js";
import type { Agent } from "../plan/agent-name.js";
import { fillTemplate } from "../system/templates.js";
import { fault } from "../text/fault.js";
import { mayChange, work } from "./work.js";

/** Attempt 0: finds out in a minute, and not in the morning, whether the worker starts and can edit. */
export async function rehearseWorker(harness: Harness, worker: Agent, patience: Patience): Promise<string[]> {
  const refuse = (what: string, fix: string) => fault("rehearsal", `In the rehearsal, the worker ${what}`, fix);
  return withBench(harness, { ...patience, check: "rehearsal", glance: true }, async (bench) => {
    patience.onProgress?.("Rehearsing: the worker has to start and make an edit.");
    const prompt = fillTemplate("agents/rehearsal.md", { file: harness.editableFiles[0] ?? "" });
    const task = { n: 0, commit: harness.repository.commit, prompt, seconds: harness.settings.attempt_minutes * 60 };
    const { answer, changes } = await work(bench, worker, task, patience).catch((thrown) => {
      throw thrown instanceof OutOfTime ? refuse("met its provider's usage limit.", "Try again later.") : thrown;
    });
    if (answer.failure)
      throw refuse(answer.failure, "See that it is installed and signed in, by running its command yourself.");
    const edited = changes.map(({ path }) => path).filter((path) => mayChange(bench, path));
    if (edited.length === 0)
      throw refuse(
        "ended without changing an editable file.",
        "See that it reads its prompt from stdin, and may write in its folder without asking.",
      );
    return edited;
  });
}
