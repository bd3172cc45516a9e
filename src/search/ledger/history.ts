import { meanOf } from "../../core/mean.js";
import { gain } from "../../plan/objective.js";
import type { Readings } from "../../scoring/run/controls.js";
import { type Spread, spreadOf } from "../../scoring/stats/noise.js";
import { isValid, type Pair } from "../verdict.js";
import { meetsBar } from "./bar.js";
import type {
  Attempt,
  Begun,
  CastVote,
  Entry,
  Final,
  OwnerRuling,
  Replay,
  Spend,
  Start,
  Stopped,
  Terms,
  Unapplied,
  Unjudged,
} from "./entries.js";
import { currentFinal } from "./lines.js";
import { owedReplays } from "./replays.js";
import { acceptedTricks, latestLines, standingAttempts } from "./standing.js";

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
  /** The undecided attempts that will be judged again. */
  undecided: Attempt[];
  /** Those of them whose turn has come. The others wait for the next run. */
  retrials: Attempt[];
  /** The changes that are to be made again on what stands, and those that could not be. */
  replays: Replay[];
  unapplied: Unapplied[];
  votes: CastVote[];
  spends: Spend[];
  /** The base and each valid attempt, less those whose gain did not hold up. */
  nodes: Node[];
  finals: Map<number, Final>;
  /** The owner's last word on each attempt. */
  rulings: Map<number, OwnerRuling>;
  acceptedTricks: Map<number, string[]>;
  best?: Node;
  /** Set when the run's last act was to stop. The owner may have ruled since. */
  stopped?: Stopped;
  /** How many attempts have failed in a row since the run last stopped. One that was given too little money has not. */
  failures: number;
  /** How many attempts there were when the run last stopped as `stalled`. */
  stalledAt: number;
  spent: number;
}

/** Whether scoring the change on this line may be what tampered with the data, or got one run after another killed. */
function mayBreakRuns(entries: readonly Entry[], at: number): boolean {
  const since = entries.slice(at);
  const stops = since.filter((entry) => entry.type === "stop");
  const kills = since.filter(({ type }) => type === "terms").length - stops.length;
  return kills > 1 || stops.some(({ stop }) => stop === "tampered");
}

const isFailure = ({ status, cause }: Attempt) => status === "failed" || cause === "machine";

function failuresInARow(entries: readonly Entry[]): number {
  const lastSuccess = entries.findLastIndex(
    (entry) =>
      (entry.type === "stop" && entry.stop !== "interrupted") || (entry.type === "attempt" && !isFailure(entry)),
  );
  return entries.slice(lastSuccess + 1).filter((entry) => entry.type === "attempt" && entry.cutAt !== "money").length;
}

function nodeOf({ n, score = 0, readings, commit = "" }: Attempt, final: Final | undefined): Node {
  return { n, score: final?.score ?? score, readings: final?.readings ?? readings, commit };
}

function bestOf(
  { start, terms, base, finals }: Pick<History, "start" | "terms" | "base" | "finals">,
  standing: readonly Attempt[],
): Node | undefined {
  const toNode = (attempt: Attempt) => nodeOf(attempt, finals.get(attempt.n));
  const lead = (a: Node, b: Node) => gain(start.objective.direction, a.score, b.score);
  // An exact scorer ranked it below its parent, but the parent's score then failed its confirmation.
  // Such an attempt has not faced the skeptics, so it counts only where there are none.
  const lostToFalseScore = (attempt: Attempt) =>
    finals.get(attempt.parent)?.confirmed === false &&
    new Set(start.samples).size === 1 &&
    !terms.skeptics &&
    lead(toNode(attempt), base) > terms.minGain;
  // In `explore` an attempt can improve on its parent and still be behind the base.
  const gains = standing.filter(
    (attempt) => (attempt.status === "improved" || lostToFalseScore(attempt)) && lead(toNode(attempt), base) > 0,
  );
  const winners = standing.filter(({ n }) => finals.get(n)?.reachesBar);
  // Past the bar, a better score takes the lead only while it seems to meet every check too.
  const mayLead = ({ n, readings = {} }: Attempt) => terms.pastBar && !finals.has(n) && meetsBar(readings, terms);
  // A child was held against its parent's code, which says more than a score that may have been lucky.
  const beaten = new Set(gains.flatMap(({ parent, status }) => (status === "improved" ? parent : [])));
  const unbeaten = gains.filter(({ n }) => finals.has(n) || !beaten.has(n));
  const leaders = winners.length > 0 ? [...winners, ...unbeaten.filter(mayLead)] : unbeaten;
  return leaders.map(toNode).sort((a, b) => lead(b, a))[0];
}

export function historyOf(entries: readonly Entry[]): History | undefined {
  const [start] = entries;
  const runBegan = entries.findLastIndex(({ type }) => type === "terms");
  const terms = entries[runBegan];
  if (start?.type !== "start" || terms?.type !== "terms") return undefined;
  const { attempts, rulings } = standingAttempts(entries);
  const finals = new Map<number, Final>();
  const begun = new Map<number, Begun>();
  /** Where each attempt's latest change or verdict stands. */
  const places = new Map<number, number>();
  for (const [at, entry] of entries.entries()) {
    const final = entry.type === "final" && currentFinal(entry);
    // An undecided confirmation is forgotten by the next run, which therefore makes it again.
    if (final && !(final.undecided && at < runBegan)) finals.set(final.n, final);
    if (entry.type === "begun") begun.set(entry.n, entry);
    if (entry.type === "attempt" || entry.type === "unjudged") places.set(entry.n, at);
  }
  const lineOf = ({ n }: { n: number }) => places.get(n) ?? 0;
  const isSafe = (made: { n: number }) => !mayBreakRuns(entries, lineOf(made));
  const ended = new Set(attempts.map(({ n }) => n));
  const undecided = attempts.filter((attempt) => attempt.status === "undecided" && attempt.commit && isSafe(attempt));

  const base = { n: 0, score: meanOf(start.samples), readings: start.readings, commit: start.commit };
  const standing = attempts.filter((attempt) => isValid(attempt) && finals.get(attempt.n)?.confirmed !== false);
  const last = entries.findLast(({ type }) => type !== "accept" && type !== "reject");
  const lastStall = entries.findLastIndex((entry) => entry.type === "stop" && entry.stop === "stalled");
  return {
    start,
    terms,
    base,
    isNoisy: new Set(start.samples).size > 1 || entries.some((entry) => "noisy" in entry && entry.noisy),
    attempts,
    unfinished: [...begun.values()].filter(({ n }) => !ended.has(n)),
    unjudged: latestLines(entries)
      .filter((entry) => entry.type === "unjudged")
      .filter(isSafe),
    undecided,
    retrials: undecided.filter(
      (attempt) => attempt.cause === "outage" || attempt.cause === "ruling" || lineOf(attempt) < runBegan,
    ),
    replays: owedReplays(entries, { attempts, rulings }),
    unapplied: entries.filter((entry) => entry.type === "unapplied"),
    votes: entries.filter((entry) => entry.type === "vote"),
    spends: entries.filter((entry) => entry.type === "spend"),
    nodes: [base, ...standing.map((attempt) => nodeOf(attempt, finals.get(attempt.n)))],
    finals,
    rulings,
    acceptedTricks: acceptedTricks(entries),
    best: bestOf({ start, terms, base, finals }, standing),
    stopped: last?.type === "stop" ? last : undefined,
    failures: failuresInARow(entries),
    stalledAt: latestLines(entries.slice(0, lastStall + 1)).filter(({ type }) => type === "attempt").length,
    spent: entries.findLast((entry) => entry.spent !== undefined)?.spent ?? 0,
  };
}

/** How many attempts after the best are known to have gained nothing. */
export const sinceLastGain = ({ attempts, best }: History): number =>
  attempts.filter(({ n, status }) => n > (best?.n ?? 0) && status !== "undecided").length;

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

/** Whether a commit gave the same score on seeds on which its rival did not. A time varies for other reasons. */
export function ignoresSeed({ terms }: History, pairs: readonly Pair[]): boolean {
  const scores = (side: 1 | 2) => new Set(pairs.map((pair) => pair[side])).size;
  return !terms.limits?.isTime && pairs.length >= 4 && scores(1) === 1 && scores(2) > 1;
}

/** Where an attempt's commit goes. */
export const placeOf = ({ start }: History, n: number, parent: Pick<Node, "commit">) => ({
  parent: parent.commit,
  ref: `${start.refs}/${n}`,
  message: `Attempt ${n}`,
});
