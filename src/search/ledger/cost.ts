import { count } from "../../core/wording.js";
import { sumAt } from "../../formats/json.js";
import type { Spend } from "./entries.js";
import type { History } from "./history.js";

type Unit = "costUsd" | "tokens";

/** An older ledger has no line for each call, and only its attempts say what was spent. */
function total({ attempts, spends }: History, unit: Unit): number | undefined {
  const itemised = new Set(spends.map(({ n }) => n));
  return sumAt([...spends, ...attempts.filter(({ n }) => !itemised.has(n))], unit);
}

/** What the agents have cost so far, in dollars. Undefined when no host has said: unknown is not zero. */
export const totalCost = (history: History): number | undefined => total(history, "costUsd");

export const totalTokens = (history: History): number | undefined => total(history, "tokens");

export const showDollars = (dollars: number): string => `$${dollars.toFixed(dollars > 0 && dollars < 0.01 ? 4 : 2)}`;

export const dearestCall = ({ spends }: History, unit: Unit): number =>
  spends.reduce((most, spend) => Math.max(most, spend[unit] ?? 0), 0);

/** A host that is cut off reports nothing. Its call counts by its length at the others' rate, and at least as the dearest. */
function guessed(history: History, unit: Unit): number {
  const timed = history.spends.filter((spend) => spend[unit] !== undefined && spend.seconds);
  const rate = (sumAt(timed, unit) ?? 0) / (sumAt(timed, "seconds") ?? 1);
  const least = dearestCall(history, unit);
  return history.spends
    .filter(({ unreported }) => unreported)
    .reduce((sum, { seconds = 0 }) => sum + Math.max(least, rate * seconds), 0);
}

/** What is left under a cap. */
export function leftOf(history: History, unit: Unit): number {
  const { terms } = history;
  const cap = (unit === "tokens" ? terms.budgetTokens : terms.budgetUsd) ?? Number.POSITIVE_INFINITY;
  return cap - (total(history, unit) ?? 0) - guessed(history, unit);
}

/** What the calls for one attempt came to, those that had to be made again included. */
export function spentOn({ spends }: History, n: number): Pick<Spend, Unit> {
  const own = spends.filter((spend) => spend.n === n);
  return { tokens: sumAt(own, "tokens"), costUsd: sumAt(own, "costUsd") };
}

/** Which cap is used up, as a sentence. */
export function whichCapIsSpent(history: History): string | undefined {
  const { budgetUsd = 0, budgetTokens } = history.terms;
  if (leftOf(history, "costUsd") <= 0) return `The budget of ${showDollars(budgetUsd)} is spent.`;
  return leftOf(history, "tokens") <= 0 ? `The budget of ${budgetTokens} tokens is spent.` : undefined;
}

/** The dollars so far, against their cap. */
export function showCost(history: History): string | undefined {
  const [dollars, cap] = [totalCost(history), history.terms.budgetUsd];
  return dollars === undefined ? undefined : `${showDollars(dollars)}${cap ? ` of ${showDollars(cap)}` : ""}`;
}

/** What was spent, and what that leaves out. Undefined when no agent has reported anything. */
export function showSpend(history: History): string | undefined {
  const { terms, spends } = history;
  const tokens = totalTokens(history);
  const parts = [
    showCost(history),
    tokens !== undefined && `${tokens}${terms.budgetTokens ? ` of ${terms.budgetTokens}` : ""} tokens`,
  ].filter(Boolean);
  if (parts.length === 0) return undefined;
  const cut = spends.filter(({ unreported }) => unreported).length;
  const [dollars, used] = [guessed(history, "costUsd"), Math.round(guessed(history, "tokens"))];
  const guesses = [dollars > 0 && showDollars(dollars), terms.budgetTokens && used > 0 && `${used} tokens`].filter(
    Boolean,
  );
  const size = guesses.length > 0 ? `, reckoned at ${guesses.join(" and ")}` : "";
  const gap = cut > 0 ? ` That leaves out ${count(cut, "call")} cut off before reporting${size}.` : "";
  return `${parts.join(", and ")}.${gap}`;
}

export function describeSpend(history: History): string | undefined {
  const spent = showSpend(history);
  return spent && `Spent: ${spent}`;
}
