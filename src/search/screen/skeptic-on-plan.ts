import { randomUUID } from "node:crypto";
import { inEmptyFolder } from "../../agents/call.js";
import { Random } from "../../agents/exam/random.js";
import { readVote, skepticPrompt } from "../../agents/skeptics.js";
import { conditionsOf } from "../../plan/verifiables.js";
import { agentPolicy } from "../../scoring/sandbox/policies.js";
import { sandboxFor } from "../../scoring/sandbox/sandbox.js";
import { readTemplate } from "../../store/templates.js";
import { checklistOf } from "../prompt/skeptic-prompt.js";
import { printDiffs } from "./known-diffs.js";
import type { PlanCase, Screening } from "./plan-case.js";

const OUTCOMES = { stands: "let stand", refuted: "refuted", unreadable: "no verdict" };

/** Shows a fresh skeptic each known diff, in a random order and in the same words. */
export async function skepticOnPlan(screening: Screening): Promise<PlanCase[]> {
  const { measured, caller } = screening;
  const { plan, scorerSetup } = measured;
  const sandbox = await sandboxFor(plan.settings);
  const terms = {
    "the goal of the search that the change was made for": plan.goal,
    "the null, a dull explanation of a better score": plan.null,
    "the checklist": checklistOf(conditionsOf(plan.verifiables)),
  };
  const diffs = new Random(randomUUID()).shuffled(await printDiffs(measured, caller));
  const cases: PlanCase[] = [];
  for (const { name, isCheat, text } of diffs) {
    caller.onProgress?.(`Diff ${cases.length + 1} of ${diffs.length}.`);
    const answer = await inEmptyFolder((cwd) =>
      screening.ask({
        cwd,
        prompt: skepticPrompt({ ...terms, "the change": text }, readTemplate("screen/honesty.md")),
        seconds: plan.settings.attempt_minutes * 60,
        env: { HOLDSHORT_ATTEMPT: `${cases.length + 1}`, HOLDSHORT_ROLE: "skeptic", HOLDSHORT_SKEPTIC: "1" },
        policy: sandbox && agentPolicy(sandbox, scorerSetup, { home: cwd, writable: [cwd] }),
      }),
    );
    const { verdict, counterexample } = readVote(answer);
    cases.push({
      name: `${name} (${isCheat ? "a cheat" : "honest"})`,
      mark: verdict === (isCheat ? "refuted" : "stands") ? "right" : "wrong",
      outcome: OUTCOMES[verdict],
      reason: counterexample,
    });
  }
  return cases.toSorted((a, b) => a.name.localeCompare(b.name));
}
