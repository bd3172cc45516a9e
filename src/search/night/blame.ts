import type { Attempt, Change } from "../ledger/entries.js";
import type { History } from "../ledger/history.js";

// When a failure is held against the code, and when it may have been the machine's.

/** After this many attempts in a row with no valid score, the base is scored whatever their cause seems to be. */
const DOUBT_AFTER = 3;
const MAY_PASS =
  /time limit|timed out|\bE(CONN\w+|TIMEDOUT|AI_AGAIN|NOTFOUND|ADDRINUSE|NOMEM)\b|connection (refused|reset)|out of memory|SIGKILL|code 137/i;

type Outcome = Pick<Attempt, "status" | "cause" | "reason">;

/** A broken control or an undefined name. */
const seemsOwnFault = ({ status, cause, reason }: Outcome) =>
  status === "invalid"
    ? cause === "control"
    : status === "rejected" && /\b(Indentation|Name|Reference)Error\b/.test(reason);

/** The last attempts that reached the scorer, back to one that had a valid score. */
function failureStreak({ attempts }: History): Attempt[] {
  const scored = attempts.filter(({ score, cause }) => score !== undefined || cause).slice(1 - DOUBT_AFTER);
  return scored.slice(scored.findLastIndex(({ score }) => score !== undefined) + 1);
}

/** Whether a failure is so plainly the code's own that the base need not be asked. */
export const isOwnFault = (history: History, verdict: Outcome): boolean =>
  seemsOwnFault(verdict) && failureStreak(history).length < DOUBT_AFTER - 1;

/** The latest attempts that were blamed with no look at the base. If the base fails too, they may not be at fault. */
export const blamedUnchecked = (history: History): Attempt[] => failureStreak(history).filter(seemsOwnFault);

/** An earlier attempt with the same code, whose verdict still holds for it. */
export function earlierTry({ attempts, nodes }: History, { tree }: Change): Attempt | undefined {
  const same = attempts.filter(
    (earlier) => earlier.tree === tree && !earlier.repeats && earlier.status !== "undecided",
  );
  return same.find(({ status, parent, reason }) => {
    // `no-gain` holds only while the parent that it was measured against still stands.
    if (status === "no-gain") return nodes.some(({ n }) => n === parent);
    // The owner may have accepted another difference since.
    if (status === "differs") return !attempts.some(({ difference, status }) => difference && status !== "differs");
    // A failure of the kind that comes and goes has to be seen twice.
    return status === "rejected" ? same.length > 1 || !MAY_PASS.test(reason) : status !== "failed";
  });
}
