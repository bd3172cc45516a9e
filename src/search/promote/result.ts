import { fault } from "../../core/fault.js";
import { command, say } from "../../core/message.js";
import type { Attempt } from "../ledger/entries.js";
import type { History, Node } from "../ledger/history.js";
import { headline } from "../report/summary.js";
import { isValid } from "../verdict.js";

export function requireBest(history: History): Node {
  if (history.best) return history.best;
  throw fault(
    "ledger",
    `The search has no result. ${headline(history)}`,
    say`${command("status")} lists the attempts, and ${command("promote <attempt>")} takes any of them.`,
  );
}

/** Why an attempt is no proven gain, if it is not. */
export function doubtAbout({ finals }: History, attempt: Attempt): string | undefined {
  const { n, status, reason } = attempt;
  const final = isValid(attempt) ? finals.get(n) : undefined;
  if (final) return final.confirmed ? undefined : final.reason;
  return status === "improved" ? undefined : `Its status is \`${status}\`. ${reason}`;
}
