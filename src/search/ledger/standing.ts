import type { Audit } from "../../scoring/audit/auditor.js";
import type { Attempt, Entry, OwnerRuling, Unjudged } from "./entries.js";

/** An attempt once its audit is known. */
export function withAudit<T extends Pick<Attempt, "status" | "reason">>(
  judged: T,
  audit: Audit,
): T & Pick<Attempt, "audit" | "scoredAs"> {
  if (!audit.reason) return { ...judged, audit };
  const scoredAs = { status: judged.status, reason: judged.reason };
  return { ...judged, audit, scoredAs, status: "suspect", reason: audit.reason };
}

export const describeRuling = ({ type, by, why }: OwnerRuling): string =>
  `${type === "accept" ? "Accepted" : "Rejected"} by ${by}${why ? `: ${why.replace(/\.$/, "")}` : ""}.`;

/** For each attempt whose worker has finished, by number: its verdict, or the change that waits for one. */
export function lastWords(entries: readonly Entry[]): (Attempt | Unjudged)[] {
  const words = entries.filter((entry) => entry.type === "attempt" || entry.type === "unjudged");
  return [...new Map(words.map((entry) => [entry.n, entry])).values()].sort((a, b) => a.n - b.n);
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
  const rejected = new Map<number, number>();

  const stand = (written: Attempt): Attempt => {
    const late = audits.get(written.n);
    const attempt = late ? withAudit(written, late) : written;
    const ruling = rulings.get(attempt.n);
    const root = ruling?.type === "reject" ? attempt.n : rejected.get(attempt.parent);
    if (root !== undefined) {
      rejected.set(attempt.n, root);
      const counted = ["improved", "no-gain", "suspect"].includes(attempt.status);
      if (root === attempt.n && ruling) return { ...attempt, status: "withdrawn", reason: describeRuling(ruling) };
      return counted
        ? { ...attempt, status: "withdrawn", reason: `It was built on attempt ${root}, which the owner rejected.` }
        : attempt;
    }
    if (!ruling || !attempt.scoredAs) return attempt;
    return {
      ...attempt,
      status: attempt.scoredAs.status,
      reason: `${attempt.scoredAs.reason} ${describeRuling(ruling)}`,
    };
  };
  const written = lastWords(entries).filter((entry) => entry.type === "attempt");
  return { attempts: written.map(stand), rulings };
}
