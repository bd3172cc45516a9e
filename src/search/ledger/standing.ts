import type { Audit } from "../../scoring/audit/auditor.js";
import { STATUSES } from "../verdict.js";
import type { Attempt, Entry, OwnerRuling, Unjudged } from "./entries.js";
import { currentAttempt } from "./lines.js";

/** What an audit that found a trick changes about a verdict. Undefined when it found none. */
export const asSuspect = ({ status, reason }: Pick<Attempt, "status" | "reason">, audit: Audit) =>
  audit.reason ? { status: "suspect" as const, reason: audit.reason, scoredAs: { status, reason } } : undefined;

export const describeRuling = ({ type, by, why }: OwnerRuling): string =>
  `${type === "accept" ? "Accepted" : "Rejected"} by ${by}${why ? `: ${why.replace(/\.$/, "")}` : ""}.`;

/** For each attempt whose worker has finished, by number: its verdict, or the change that waits for one. */
export function latestLines(entries: readonly Entry[]): (Attempt | Unjudged)[] {
  const lines = entries.filter((entry) => entry.type === "attempt" || entry.type === "unjudged");
  return [...new Map(lines.map((entry) => [entry.n, entry])).values()].sort((a, b) => a.n - b.n);
}

/** The attempts by number, each as it stands after late audits and the owner's rulings. */
export function standingAttempts(entries: readonly Entry[]): {
  attempts: Attempt[];
  rulings: Map<number, OwnerRuling>;
} {
  const audits = new Map(entries.filter((entry) => entry.type === "audit").map(({ n, audit }) => [n, audit]));
  const said = entries.filter((entry): entry is OwnerRuling => entry.type === "accept" || entry.type === "reject");
  const rulings = new Map(said.map((ruling) => [ruling.n, ruling]));
  /** For each attempt that is taken away, the one that the owner rejected. */
  const rejected = new Map([...rulings.values()].flatMap(({ type, n }) => (type === "reject" ? [[n, n]] : [])));

  const confirmed = new Set(entries.flatMap((entry) => (entry.type === "final" && entry.confirmed ? entry.n : [])));
  const hasSkeptics = Boolean(entries.findLast((entry) => entry.type === "terms")?.skeptics);

  const stand = (written: Attempt): Attempt => {
    const late = audits.get(written.n);
    const attempt = late ? { ...written, audit: late, ...asSuspect(written, late) } : written;
    const ruling = rulings.get(attempt.n);
    const root = rejected.get(attempt.n) ?? rejected.get(attempt.parent) ?? rejected.get(attempt.same?.as ?? 0);
    const how = rejected.has(attempt.parent) ? "It was built on" : "Its results rest on";
    if (root !== undefined) {
      rejected.set(attempt.n, root);
      if (root === attempt.n && ruling) return { ...attempt, status: "withdrawn", reason: describeRuling(ruling) };
      return STATUSES[attempt.status].mayCount
        ? { ...attempt, status: "withdrawn", reason: `${how} attempt ${root}, which the owner rejected.` }
        : attempt;
    }
    // Accepting a difference is not accepting what is found afterwards, and no earlier word accepts a difference.
    if (!ruling || (written.difference && entries.indexOf(ruling) < entries.indexOf(written))) return attempt;
    if (attempt.status === "differs")
      return {
        ...attempt,
        status: "undecided",
        cause: "ruling",
        reason: `${describeRuling(ruling)} It is not yet scored.`,
      };
    if (!attempt.scoredAs) return attempt;
    // It was held back before the skeptics were asked.
    if (hasSkeptics && !confirmed.has(attempt.n) && !attempt.votes && attempt.scoredAs.status === "improved") {
      const { score: _, readings: __, scoredAs: ___, ...rest } = attempt;
      return {
        ...rest,
        status: "undecided",
        cause: "ruling",
        reason: `${describeRuling(ruling)} The skeptics have not heard it yet.`,
      };
    }
    return {
      ...attempt,
      status: attempt.scoredAs.status,
      reason: `${attempt.scoredAs.reason} ${describeRuling(ruling)}`,
    };
  };
  const written = latestLines(entries).filter((entry) => entry.type === "attempt");
  // An older ledger may have gone on to confirm an attempt that it had left open. That one keeps its line.
  return { attempts: written.map((line) => stand(confirmed.has(line.n) ? line : currentAttempt(line))), rulings };
}

/** For each attempt that the owner has accepted, the tricks that had been found in it by then. */
export function acceptedTricks(entries: readonly Entry[]): Map<number, string[]> {
  const [found, accepted] = [new Map<number, string[]>(), new Map<number, string[]>()];
  for (const entry of entries) {
    if ("audit" in entry && entry.audit?.tricks)
      found.set(entry.n, [...(found.get(entry.n) ?? []), ...entry.audit.tricks]);
    if (entry.type === "accept") accepted.set(entry.n, found.get(entry.n) ?? []);
    if (entry.type === "reject") accepted.delete(entry.n);
  }
  return accepted;
}
