import type { Attempt, Status } from "../ledger/entries.js";
import type { History } from "../ledger/history.js";

/** An idea that was tried, and led nowhere. */
export interface DeadEnd {
  note: string;
  ending: string;
  /** The note is the worker's own, and not the reason of the attempt's status. */
  isClaim: boolean;
}

/** A worker that failed says nothing of its idea. */
const ENDINGS: Partial<Record<Status, string>> = {
  improved: "did not hold up",
  "no-gain": "no gain",
  overfit: "overfit",
  suspect: "held back by the audit",
  withdrawn: "rejected by the owner",
  refuted: "refuted",
  rejected: "rejected by the scorer",
  invalid: "broke a control",
  discarded: "changed frozen files",
};

export function deadEndOf({ finals }: History, attempt: Attempt): DeadEnd | undefined {
  const { n, status, tried, reason, repeats, unsettled } = attempt;
  const final = finals.get(n);
  const ending = ENDINGS[status];
  const isDead =
    status === "improved" ? final?.confirmed === false && !final.unpaid && !final.unsettled : !repeats && !unsettled;
  if (!ending || !isDead) return undefined;
  // What the held-out scorer said would let later workers fit that too.
  return { note: tried ?? (status === "overfit" ? "no note" : reason), ending, isClaim: Boolean(tried) };
}
