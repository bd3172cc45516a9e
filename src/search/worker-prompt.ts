import { counterexamplesOf } from "../agents/skeptics.js";
import { bullets, clip, duration } from "../core/wording.js";
import { showNumber } from "../formats/number.js";
import type { Settings } from "../plan/settings.js";
import { showCondition } from "../plan/verifiables.js";
import { fillTemplate } from "../store/templates.js";
import type { Attempt } from "./entries.js";
import type { History, Node } from "./history.js";

export const PROMPT_CHARACTERS = 6000;

export interface PromptFacts {
  history: History;
  settings: Settings;
  n: number;
  parent: Node;
  /** Oldest first. */
  guidance: readonly string[];
  seconds: number;
  timeLeft: number;
}

/** As many of the first items as fit. */
function fitted(items: readonly string[], room: number, each = 400): string {
  const kept: string[] = [];
  for (const item of items.map((text) => clip(text, each))) {
    if (bullets([...kept, item]).length > room) break;
    kept.push(item);
  }
  return kept.length > 0 ? bullets(kept) : "- none";
}

function outcome({ n, parent, status, score, reason, tried, votes = [] }: Attempt): string {
  // What the held-out scorer said would let later workers fit that too.
  const why = status === "overfit" ? "" : status === "refuted" ? counterexamplesOf(votes).join(" ") || reason : reason;
  return `${n} (from ${parent}): ${status}${score === undefined ? "" : `, ${showNumber(score)}`}. ${why}${tried ? ` Tried: ${tried}` : ""}`;
}

/** A fresh worker's whole knowledge. Each part has its own share of the room, so that none crowds another out. */
export function workerPrompt({ history, settings, n, parent, guidance, seconds, timeLeft }: PromptFacts): string {
  const { address, direction, bar } = history.start.objective;
  const newest = history.attempts.toReversed();
  // A counterexample, or a trick that was seen, stays useful long after its attempt.
  const refuted = newest
    .slice(5)
    .filter(({ status }) => ["refuted", "suspect", "withdrawn", "overfit"].includes(status))
    .slice(0, 3);
  const checks = history.terms.conditions
    .filter(({ heldOut }) => !heldOut)
    .map((condition) => `${showCondition(condition)}${condition.control ? " (control)" : ""}`);
  const fill = (outcomes: string) =>
    fillTemplate("agents/worker.md", {
      attempt: n,
      goal: clip(history.terms.goal, 500),
      objective: `${direction === "min" ? "lower" : "raise"} ${clip(address, 200)} to ${bar} or beyond`,
      score: showNumber(parent.score),
      checks: fitted([...(settings.test ? [`\`${settings.test}\` passes (control)`] : []), ...checks], 700),
      editable: clip(settings.editable.join(", "), 400),
      scorer: clip([settings.launcher, settings.scorer].filter(Boolean).join(" "), 400),
      limit: duration(seconds),
      left: duration(Math.max(0, timeLeft)),
      guidance: fitted(guidance.toReversed(), 1200, 600),
      outcomes,
    });
  const ordered = [
    ...newest.slice(0, 2),
    ...refuted,
    ...newest.slice(2, 10).filter((attempt) => !refuted.includes(attempt)),
  ];
  return fill(fitted(ordered.map(outcome), PROMPT_CHARACTERS - fill("").length));
}
