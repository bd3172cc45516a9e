import { isValid } from "../verdict.js";
import type { Attempt, Entry, OwnerRuling, Replay } from "./entries.js";

// Which changes are made again after what they stood on is gone.

export const ALREADY_THERE = "The code already has it.";

interface Standing {
  attempts: readonly Attempt[];
  rulings: ReadonlyMap<number, OwnerRuling>;
}

/** The attempts that were a gain over their parent when they were judged. */
const gainsIn = (entries: readonly Entry[]) =>
  new Set(
    entries.flatMap((line) => (line.type === "attempt" && (line.scoredAs ?? line).status === "improved" ? line.n : [])),
  );

/** The gains that `isWanted` picks, oldest first. Each comes after those of its ancestors that only led up to it. */
function stepsTo(
  entries: readonly Entry[],
  attempts: readonly Attempt[],
  isWanted: (attempt: Attempt) => boolean,
): (Replay & { n: number })[] {
  const gains = gainsIn(entries);
  const open = new Map(attempts.filter(isWanted).map((attempt) => [attempt.n, attempt]));
  const needed = new Set<number>();
  for (const { n, parent } of [...open.values()].reverse())
    if (gains.has(n) || needed.has(n)) needed.add(n).add(parent);
  return [...open.values()].flatMap(({ n, parent, commit, tried }) => {
    const needs = gains.has(parent) ? undefined : open.get(parent)?.commit;
    return commit && needed.has(n) ? { n, commit, name: `attempt ${n}`, tried, needs } : [];
  });
}

/** The attempts that fell through no fault that is known to be theirs: an earlier one was rejected, or differs. */
function orphansOf({ attempts, rulings }: Standing): Set<number> {
  const tainted = new Set<number>();
  const orphans = new Set<number>();
  for (const { n, parent, status } of attempts) {
    const isOrphan =
      status === "withdrawn" ? rulings.get(n)?.type !== "reject" : status === "differs" && tainted.has(parent);
    if (isOrphan) orphans.add(n);
    if (status === "differs" || tainted.has(parent)) tainted.add(n);
  }
  return orphans;
}

function notYetReplayed(entries: readonly Entry[], steps: readonly Replay[]): Replay[] {
  const done = new Set(
    entries.map((line) => (line.type === "unapplied" ? line.commit : "replays" in line && line.replays?.commit)),
  );
  return steps.filter(({ commit }) => !done.has(commit));
}

/** The changes that this search has yet to make again. */
export function owedReplays(entries: readonly Entry[], standing: Standing): Replay[] {
  const carried = (entries[0]?.type === "start" && entries[0].carried) || [];
  const orphans = orphansOf(standing);
  if (carried.length + orphans.size === 0) return [];
  return notYetReplayed(entries, [...carried, ...stepsTo(entries, standing.attempts, ({ n }) => orphans.has(n))]);
}

/** What a ledger hands on to the one that takes its place: its gains, and the changes that it still owed. */
export function gainsToCarry(entries: readonly Entry[], standing: Standing): Replay[] {
  const orphans = orphansOf(standing);
  const own = stepsTo(entries, standing.attempts, (attempt) => isValid(attempt) || orphans.has(attempt.n));
  const carried = (entries[0]?.type === "start" && entries[0].carried) || [];
  const renamed = own.map(({ n: _, ...step }) => ({ ...step, name: `${step.name} of an earlier search` }));
  return notYetReplayed(entries, [...renamed, ...carried]);
}
