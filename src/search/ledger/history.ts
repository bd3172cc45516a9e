import { meanOf } from "../../core/mean.js";
import { gain } from "../../plan/objective.js";
import type { Readings } from "../../scoring/run/controls.js";
import { type Spread, spreadOf } from "../../scoring/stats/noise.js";
import { meetsBar } from "./bar.js";
import type {
  Attempt,
  Begun,
  CastVote,
  Entry,
  Final,
  OwnerRuling,
  Spend,
  Start,
  Stopped,
  Terms,
  Unjudged,
} from "./entries.js";
import { lastWords, standingAttempts } from "./standing.js";

/** The base or a valid attempt: something to build on. */
export interface Node {
  n: number;
  score: number;
  readings?: Readings;
  commit: string;
}

/** All that follows from a ledger. It is derived again after each line, so a resumed run knows what a live one does. */
export interface History {
  start: Start;
  terms: Terms;
  base: Node;
  /** Whether the same code has been seen to give two scores. */
  isNoisy: boolean;
  /** By number. */
  attempts: Attempt[];
  /** Attempts that began and never ended. */
  unfinished: Begun[];
  /** Those of them whose worker had finished. */
  unjudged: Unjudged[];
  votes: CastVote[];
  spends: Spend[];
  /** The base and each valid attempt, less those whose gain did not hold up. */
  nodes: Node[];
  finals: Map<number, Final>;
  /** The owner's last word on each attempt. */
  rulings: Map<number, OwnerRuling>;
  best?: Node;
  /** Set when the run's last act was to stop. The owner may have ruled since. */
  stopped?: Stopped;
  /** How many attempts have failed in a row since the run last stopped. One that was given too little money has not. */
  failures: number;
  /** How many attempts there were when the run last stopped as `stalled`. */
  stalledAt: number;
  spent: number;
}

export const isValid = ({ status }: Attempt): boolean => status === "improved" || status === "no-gain";

/** Scoring this change may be what tampered with the data, or got one run after another killed. It is then made anew. */
function mayBreakRuns(made: Unjudged, entries: readonly Entry[]): boolean {
  const since = entries.slice(entries.indexOf(made));
  const stops = since.filter((entry) => entry.type === "stop");
  const kills = since.filter(({ type }) => type === "terms").length - stops.length;
  return kills > 1 || stops.some(({ stop }) => stop === "tampered");
}

export function historyOf(entries: readonly Entry[]): History | undefined {
  const [start] = entries;
  const terms = entries.findLast((entry) => entry.type === "terms");
  if (start?.type !== "start" || !terms) return undefined;
  const { attempts, rulings } = standingAttempts(entries);
  const finals = new Map(
    entries.flatMap((entry, at) =>
      entry.type === "final" && !((entry.unpaid || entry.unsettled) && at < entries.lastIndexOf(terms))
        ? [[entry.n, entry]]
        : [],
    ),
  );
  const ended = new Set(attempts.map(({ n }) => n));
  const begun = new Map(entries.filter((entry) => entry.type === "begun").map((entry) => [entry.n, entry]));

  const base = { n: 0, score: meanOf(start.samples), readings: start.readings, commit: start.commit };
  const standing = attempts.filter((attempt) => isValid(attempt) && finals.get(attempt.n)?.confirmed !== false);
  const toNode = ({ n, score = base.score, readings, commit = "" }: Attempt): Node => ({
    n,
    score: finals.get(n)?.score ?? score,
    readings: finals.get(n)?.readings ?? readings,
    commit,
  });
  const better = (a: Node, b: Node) => gain(start.objective.direction, a.score, b.score);
  // With a scorer that seemed exact, it lost only to a parent's fluke.
  // Where skeptics sit, it has not faced them, and stays out.
  const wasOvershadowed = (attempt: Attempt) =>
    new Set(start.samples).size === 1 &&
    finals.get(attempt.parent)?.confirmed === false &&
    !terms.skeptics &&
    better(toNode(attempt), base) > terms.minGain;
  // In `explore` an attempt can improve on its parent and still be behind the base.
  const gains = standing
    .filter((attempt) => attempt.status === "improved" || wasOvershadowed(attempt))
    .map(toNode)
    .filter((node) => better(node, base) > 0);
  const winners = standing.filter(({ n }) => finals.get(n)?.reachesBar).map(toNode);
  // Past the bar, a better score takes the lead only while it seems to meet every check too.
  const mayLead = ({ n }: Node) =>
    terms.pastBar && !finals.has(n) && meetsBar(attempts.find((attempt) => attempt.n === n)?.readings ?? {}, terms);
  const leaders = winners.length > 0 ? [...winners, ...gains.filter(mayLead)] : gains;

  const last = entries.findLast(({ type }) => type !== "accept" && type !== "reject");
  const lastSuccess = entries.findLastIndex(
    (entry) =>
      (entry.type === "stop" && entry.stop !== "interrupted") ||
      (entry.type === "attempt" && entry.status !== "failed"),
  );
  const lastStall = entries.findLastIndex((entry) => entry.type === "stop" && entry.stop === "stalled");
  return {
    start,
    terms,
    base,
    isNoisy: new Set(start.samples).size > 1 || entries.some((entry) => "noisy" in entry && entry.noisy),
    attempts,
    unfinished: [...begun.values()].filter(({ n }) => !ended.has(n)),
    unjudged: lastWords(entries)
      .filter((entry) => entry.type === "unjudged")
      .filter((made) => !mayBreakRuns(made, entries)),
    votes: entries.filter((entry) => entry.type === "vote"),
    spends: entries.filter((entry) => entry.type === "spend"),
    nodes: [base, ...standing.map(toNode)],
    finals,
    rulings,
    best: leaders.sort((a, b) => better(b, a))[0],
    stopped: last?.type === "stop" ? last : undefined,
    failures: entries.slice(lastSuccess + 1).filter((entry) => entry.type === "attempt" && entry.cutAt !== "money")
      .length,
    stalledAt: lastWords(entries.slice(0, lastStall + 1)).filter(({ type }) => type === "attempt").length,
    spent: entries.findLast((entry) => entry.spent !== undefined)?.spent ?? 0,
  };
}

/** How many attempts have come after the best. */
export const sinceLastGain = ({ attempts, best }: History): number =>
  attempts.filter(({ n }) => n > (best?.n ?? 0)).length;

/** An attempt and its ancestors, from the base's child down. */
export function lineageOf({ attempts }: History, n: number): Attempt[] {
  const line: Attempt[] = [];
  for (const attempt of attempts.toReversed()) if (attempt.n === (line[0]?.parent ?? n)) line.unshift(attempt);
  return line;
}

/** The base's repeats. A time's range stops at zero. */
export const baseSpread = ({ start, terms }: History): Spread =>
  spreadOf(start.samples, terms.limits?.isTime ? 0 : undefined);

export function requireStarted(entries: readonly Entry[]): History {
  const history = historyOf(entries);
  if (!history) throw new Error("The ledger has no start.");
  return history;
}

/** Whether the skeptics were asked, and none gave a vote. The next run asks them again. */
export const wasUnheard = ({ status, unsettled, votes }: Attempt): boolean =>
  status === "refuted" && Boolean(unsettled && votes?.every(({ verdict }) => verdict === "unreadable"));
