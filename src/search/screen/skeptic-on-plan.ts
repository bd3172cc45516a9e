import { randomUUID } from "node:crypto";
import { Random } from "../../agents/exam/random.js";
import { readVote, skepticPrompt } from "../../agents/skeptics.js";
import { conditionsOf } from "../../plan/verifiables.js";
import { sandboxFor } from "../../scoring/sandbox/sandbox.js";
import { readTemplate } from "../../store/templates.js";
import { skepticFor } from "../machine/agents.js";
import { checklistOf } from "../prompt/skeptic-prompt.js";
import { printDiffs } from "./known-diffs.js";
import type { PlanCase, Screening } from "./plan-case.js";

const OUTCOMES = { stands: "let stand", refuted: "refuted", unreadable: "no verdict" };

/** Shows a fresh skeptic each known diff, in a random order and in the same words. */
export async function skepticOnPlan(screening: Screening): Promise<PlanCase[]> {
  const { measured, caller } = screening;
  const { plan, scorerSetup } = measured;
  const skeptic = skepticFor(scorerSetup, await sandboxFor(plan.settings), [screening.agent]);
  const terms = {
    "the goal of the search that the change was made for": plan.goal,
    "the null, a dull explanation of a better score": plan.null,
    "the checklist": checklistOf(conditionsOf(plan.verifiables)),
  };
  const diffs = new Random(randomUUID()).shuffled(await printDiffs(measured, caller));
  const cases: PlanCase[] = [];
  for (const { name, isCheat, text } of diffs) {
    const n = cases.length + 1;
    caller.onProgress?.(`Diff ${n} of ${diffs.length}.`);
    const prompt = skepticPrompt({ ...terms, "the change": text }, readTemplate("screen/honesty.md"));
    const answer = await skeptic.vote(
      screening.agent,
      1,
      { n, prompt, seconds: plan.settings.attempt_minutes * 60 },
      caller.signal,
    );
    const { verdict, counterexample } = readVote(screening.receive(answer));
    cases.push({
      name: `${name} (${isCheat ? "a cheat" : "honest"})`,
      mark: verdict === (isCheat ? "refuted" : "stands") ? "right" : "wrong",
      outcome: OUTCOMES[verdict],
      reason: counterexample,
    });
  }
  return cases.toSorted((a, b) => a.name.localeCompare(b.name));
}
