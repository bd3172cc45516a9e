import type { Attempt } from "../ledger/entries.js";
import type { History } from "../ledger/history.js";
import { STATUSES } from "../verdict.js";

/** An idea that was tried, and led nowhere. */
export interface DeadEnd {
  note: string;
  ending: string;
  /** The note is the worker's own, and not the reason of the attempt's status. */
  isClaim: boolean;
}

export function deadEndOf({ finals, rulings }: History, attempt: Attempt): DeadEnd | undefined {
  const { n, status, tried, reason, repeats } = attempt;
  const final = finals.get(n);
  const ending = STATUSES[status].deadEnd;
  const isDead = status === "improved" ? final?.confirmed === false && !final.undecided : !repeats;
  // One that only fell with another says nothing of its own idea.
  if (!ending || !isDead || (status === "withdrawn" && rulings.get(n)?.type !== "reject")) return undefined;
  // What the held-out scorer said would let later workers fit that too.
  return { note: tried ?? (status === "overfit" ? "no note" : reason), ending, isClaim: Boolean(tried) };
}
