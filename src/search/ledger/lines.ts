import { outcomeOf } from "../../agents/hearing.js";
import { type Doubt, undecided, type Verdict } from "../verdict.js";
import { meetsBar } from "./bar.js";
import type { Attempt, Change, Final, Terms } from "./entries.js";

// Verdicts as lines of the ledger.

/** The line for a change and its verdict. `made` may be an earlier line, of which only the change is kept. */
export function attemptLine(made: Pick<Attempt, keyof Change>, verdict: Verdict): Attempt {
  const { n, parent, commit, tree, worker, tried, dropped, ignored, large, cutAt, checkoutChanged, replays } = made;
  const change = { n, parent, commit, tree, worker, tried, dropped, ignored, large, cutAt, checkoutChanged, replays };
  const { kind: _, interval: __, ...found } = verdict;
  return { type: "attempt", ...change, ...found };
}

/** The line for an attempt's verdict against the base. */
export function finalLine(n: number, verdict: Verdict, terms: Terms): Final {
  const { reason, score, readings, interval, pairs, noisy, heldOut, same, unreached, moved } = verdict;
  const confirmed = verdict.status === "improved";
  const reachesBar = confirmed && meetsBar(verdict.readings, terms);
  const doubt = verdict.kind === "undecided" ? verdict.cause : undefined;
  const found = { reason, score, readings, interval, pairs, noisy, heldOut, same, unreached, moved };
  return { type: "final", n, confirmed, reachesBar, undecided: doubt, ...found };
}

/** How older ledgers mark a line that settled nothing. */
type Marked<Line> = Line & { unsettled?: true; unpaid?: true };

function hiddenDoubt({ status, cause, votes, reason, unsettled }: Marked<Attempt>): Doubt | undefined {
  if (status === "refuted" && votes && outcomeOf(votes) === "undecided") return "skeptics";
  // Only a job that its launcher lost was `failed` with a cause.
  if (status === "failed" && cause) return "machine";
  if (status !== "no-gain" || !unsettled) return undefined;
  return reason.includes("the budget ran out") ? "budget" : "rival";
}

/** An attempt's line as it would be written today. Older ledgers give what was undecided another status. */
export function currentAttempt(line: Attempt): Attempt {
  const doubt = hiddenDoubt(line);
  if (!doubt) return line;
  const { score: _, readings: __, ...rest } = line;
  return { ...rest, ...attemptLine(line, undecided(doubt, line.reason)) };
}

export function currentFinal({ unsettled, unpaid, ...line }: Marked<Final>): Final {
  return unpaid || unsettled ? { ...line, undecided: unpaid ? "budget" : "rival" } : line;
}
