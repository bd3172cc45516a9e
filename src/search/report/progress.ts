import { duration, some } from "../../core/wording.js";
import { showCost, showDollars, totalTokens } from "../ledger/cost.js";
import type { Attempt } from "../ledger/entries.js";
import { type History, sinceLastGain } from "../ledger/history.js";
import { showScore } from "../ledger/notation.js";
import { flatScoreWarning, LONG_STALL, stallWarning } from "./warnings.js";

/** What to tell the owner when an attempt has ended, given the history before it and after it. */
export function attemptLines(attempt: Attempt, before: History, after: History): string[] {
  const { n, status, score, reason, costUsd, tokens, checkoutChanged } = attempt;
  const { budgetTokens } = after.terms;
  const cost = [
    costUsd !== undefined && ` (${showDollars(costUsd)}; ${showCost(after)} so far)`,
    tokens !== undefined && budgetTokens && ` (${totalTokens(after)} of ${budgetTokens} tokens so far)`,
  ]
    .filter(Boolean)
    .join("");
  const warnings = [
    checkoutChanged && `your checkout changed meanwhile: ${some(checkoutChanged)}.`,
    !flatScoreWarning(before) && flatScoreWarning(after)?.message,
    sinceLastGain(after) % LONG_STALL === 0 && stallWarning(after)?.message,
  ];
  return [
    `Attempt ${n}: ${status}${score === undefined ? "" : `, ${showScore(after, score)}`}. ${reason}${cost}`,
    ...warnings.flatMap((warning) => (warning ? `Warning: ${warning}` : [])),
  ];
}

/** What is going on now. `active` has the phase of each attempt under way. */
export function statusLine(history: History, active: ReadonlyMap<number, string>, timeLeft: number): string {
  const doing = [...active].map(([n, phase]) => `attempt ${n} ${phase}`).join(", ") || "confirming";
  const best = `best ${showScore(history, (history.best ?? history.base).score)}`;
  return [doing, best, showCost(history), `${duration(Math.max(0, timeLeft))} left`].filter(Boolean).join(" · ");
}
