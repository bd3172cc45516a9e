import type { Entry, Replay } from "./entries.js";
import { historyOf } from "./history.js";
import { gainsToCarry } from "./replays.js";
import { firstHistory, type MeasuredPlan } from "./terms.js";

/** The old ledger's gains, if the plan still wants the same thing and its base or its controls are new. */
export function carriedFrom(entries: readonly Entry[], measured: MeasuredPlan): Replay[] {
  const [old, now] = [historyOf(entries), firstHistory(measured)];
  if (!old) return [];
  const isSameAim = (["address", "direction"] as const).every(
    (key) => old.start.objective[key] === now.start.objective[key],
  );
  const isJudgedAnew =
    old.start.commit !== now.start.commit ||
    old.terms.test !== now.terms.test ||
    old.terms.compare !== now.terms.compare;
  return isSameAim && isJudgedAnew ? gainsToCarry(entries, old) : [];
}
