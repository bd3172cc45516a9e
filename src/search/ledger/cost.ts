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

export const showDollars = (dollars: number): string => `$${dollars.toFixed(2)}`;

/** What the calls for one attempt came to, those that had to be made again included. */
export function spentOn({ spends }: History, n: number): Pick<Spend, Unit> {
  const own = spends.filter((spend) => spend.n === n);
  return { tokens: sumAt(own, "tokens"), costUsd: sumAt(own, "costUsd") };
}

/** What is left under a cap. A host that is cut off reports nothing, so such a call counts as the dearest one. */
export function leftOf(history: History, unit: Unit): number {
  const { terms, spends } = history;
  const cap = (unit === "tokens" ? terms.budgetTokens : terms.budgetUsd) ?? Number.POSITIVE_INFINITY;
  const dearest = spends.reduce((most, spend) => Math.max(most, spend[unit] ?? 0), 0);
  return cap - (total(history, unit) ?? 0) - dearest * spends.filter(({ unreported }) => unreported).length;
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
  return `${parts.join(", and ")}.${cut > 0 ? ` That leaves out ${count(cut, "call")} cut off before reporting.` : ""}`;
}

export function describeSpend(history: History): string | undefined {
  const spent = showSpend(history);
  return spent && `Spent: ${spent}`;
}
