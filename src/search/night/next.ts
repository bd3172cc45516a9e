import { count } from "../../core/wording.js";
import type { Settings } from "../../plan/settings.js";
import { paceOf } from "../../scoring/stats/pace.js";
import { meetsBar } from "../ledger/bar.js";
import { whichCapIsSpent } from "../ledger/cost.js";
import type { Change, Replay, Stopped } from "../ledger/entries.js";
import { type History, type Node, sinceLastGain } from "../ledger/history.js";
import { gainToJoin } from "./join.js";
import { pickParent } from "./parent.js";
import { secondsToConfirm } from "./reserve.js";

const MOST_FAILURES = 5;
const MOST_UNHEARD = 3;

export type Ending = Omit<Stopped, "type">;

/** All that the choice depends on besides the ledger. */
export interface Situation extends Pick<Settings, "mode" | "parallel"> {
  /** The most attempts that the whole ledger may hold. */
  mostAttempts: number;
  /** Without one, only the changes that are already made are judged. */
  hasWorker: boolean;
  /** The attempts that are being made or judged. */
  underWay: ReadonlySet<number>;
  isConfirming: boolean;
  timeLeft: number;
  /** An end that the ledger does not show, such as an agent that is signed out. */
  met?: Ending;
  /** A call could not be paid for. */
  isOutOfMoney: boolean;
}

export type Step =
  /** Have a worker make a change, and judge it. */
  | { kind: "attempt"; n: number; parent: Node }
  /** Judge a change that is already made. */
  | { kind: "judge"; n: number; change: Change }
  /** Make an earlier change again on what stands, and judge it. */
  | { kind: "replay"; n: number; parent: Node; replay: Replay }
  /** Run an attempt against the base. `ending` is set when the search ends after its confirmations. */
  | { kind: "confirm"; node: Node; ending?: Ending }
  | { kind: "wait" }
  | { kind: "stop"; ending: Ending };

/** Why no further worker may start, if none may. */
export function endingOf(history: History, now: Situation): Ending | undefined {
  const { best, finals, failures, attempts, retrials, terms, stalledAt } = history;
  if (!terms.pastBar && best && finals.get(best.n)?.reachesBar)
    return { stop: "bar-reached", reason: `The score of attempt ${best.n} is at or past the bar.` };
  if (now.met) return now.met;
  if (failures >= MOST_FAILURES)
    return {
      stop: "failing",
      reason: `${MOST_FAILURES} attempts in a row failed. The last: ${attempts.at(-1)?.reason}`,
    };
  // A search that the owner started again after a stall gets as many attempts again.
  if (terms.stall && Math.min(sinceLastGain(history), attempts.length - stalledAt) >= terms.stall)
    return { stop: "stalled", reason: `${count(terms.stall, "attempt")} in a row gained nothing.` };
  if (attempts.length >= now.mostAttempts || !now.hasWorker)
    return { stop: "attempts", reason: "The attempts that were asked for are made." };
  const heard = attempts.filter((attempt) => attempt.votes && !retrials.includes(attempt)).slice(-MOST_UNHEARD);
  if (heard.length === MOST_UNHEARD && heard.every(({ cause }) => cause === "skeptics"))
    return {
      stop: "skeptics-down",
      reason: `Too few skeptics voted on ${MOST_UNHEARD} gains in a row. On the last, ${heard.at(-1)?.reason}`,
    };
  const spent =
    whichCapIsSpent(history) ??
    (now.timeLeft <= secondsToConfirm(history)
      ? "The budget is spent."
      : now.isOutOfMoney && "What is left of the budget does not pay for another call.");
  return spent ? { stop: "budget", reason: spent } : undefined;
}

/** The attempt that needs fresh runs against the base now. When the search is ending, the best does too. */
export function awaitingFinal(history: History, isEnding: boolean): Node | undefined {
  const { attempts, nodes, finals, best, terms } = history;
  // Once the bar is reached, only a search that goes past it has more to confirm, and only its best.
  const isReached = nodes.some(({ n }) => finals.get(n)?.reachesBar);
  const due = new Set(
    attempts.flatMap(({ n, parent, cause, readings = {} }) => {
      // A parent that no longer scores would leave each child undecided. It falls if it fails against the base too.
      if (cause === "rival") return parent;
      return !isReached && meetsBar(readings, terms) ? n : [];
    }),
  );
  return (
    nodes.find(({ n }) => n > 0 && !finals.has(n) && due.has(n)) ??
    (isEnding && best && !finals.has(best.n) ? best : undefined)
  );
}

function parentFor({ attempts, nodes, best, base }: History, { needs }: Replay): Node {
  const needed = needs && attempts.find(({ replays }) => replays?.commit === needs);
  return (needed && nodes.find(({ n }) => n === needed.n)) || (best ?? base);
}

/** What is owed comes first, and keeps its number: an undecided attempt, then one that never ended. */
function nextAttempt(history: History, now: Situation, ending: Ending | undefined): Step | undefined {
  const { attempts, unfinished, unjudged, retrials, nodes, base } = history;
  if (now.met || now.isOutOfMoney) return undefined;
  const retrial = retrials.find(({ n }) => !now.underWay.has(n));
  if (retrial?.commit) return { kind: "judge", n: retrial.n, change: { ...retrial, commit: retrial.commit } };

  const idle = unfinished.filter(({ n }) => !now.underWay.has(n));
  if (attempts.length + unfinished.length - idle.length >= now.mostAttempts) return undefined;
  const owed = idle.map(({ n, parent: wanted }): Step => {
    const parent = nodes.find((node) => node.n === wanted) ?? base;
    const change = unjudged.find((made) => made.n === n && made.parent === parent.n);
    return change ? { kind: "judge", n, change } : { kind: "attempt", n, parent };
  });
  const made = owed.find(({ kind }) => kind === "judge");
  const n = attempts.length + unfinished.length + 1;
  const [replay] = history.replays;
  // Each is made on the outcome of the one before, and workers start from the outcome of them all.
  if (replay && !made)
    return now.underWay.size > 0 ? undefined : { kind: "replay", n, replay, parent: parentFor(history, replay) };
  // A join gets its number only once it has applied, and no other attempt may take that meanwhile.
  if ([...now.underWay].some((busy) => busy >= n)) return undefined;
  const gain = now.parallel > 1 && now.mode === "climb" && !made ? gainToJoin(history) : undefined;
  const join: Step | undefined = gain && { kind: "replay", n, replay: gain, parent: history.best ?? base };
  // A change that is made needs no worker, so it is judged whatever is left of the budget.
  if (ending) return ending.stop === "budget" || !now.hasWorker ? (made ?? join) : undefined;
  return join ?? owed[0] ?? { kind: "attempt", n, parent: pickParent(history, now.mode) };
}

/** What the night does next. */
export function next(history: History, now: Situation): Step {
  const ending = endingOf(history, now);
  if (ending?.stop === "bar-reached") return { kind: "stop", ending };
  if (now.isConfirming || now.underWay.size >= now.parallel) return { kind: "wait" };
  const canScore = ending?.stop !== "scorer-down";
  const due = canScore && awaitingFinal(history, false);
  if (due) return { kind: "confirm", node: due };
  const attempt = nextAttempt(history, now, ending);
  if (attempt) return attempt;
  if (!ending || now.underWay.size > 0) return { kind: "wait" };
  // By day more attempts will follow, and a slow scorer's twenty runs are spent once, by `run`.
  const mayWait = history.terms.byHand && history.isNoisy && paceOf(history.terms.times).isSlow;
  const best = canScore && !mayWait && awaitingFinal(history, true);
  return best ? { kind: "confirm", node: best, ending } : { kind: "stop", ending };
}
