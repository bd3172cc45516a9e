import type { Audit, Auditor } from "../scoring/audit/auditor.js";
import { meetsBar } from "./bar.js";
import type { Judged } from "./decide.js";
import { judgeAttempt } from "./decide.js";
import type { Attempt } from "./entries.js";
import type { History, Node } from "./history.js";
import type { LentScorer } from "./scorer-queue.js";
import { withAudit } from "./standing.js";

export function auditNode(history: History, auditor: Auditor, { commit, score }: Omit<Node, "n">): Promise<Audit> {
  const { start, terms, attempts, rulings } = history;
  const cleared = attempts.filter(({ n }) => rulings.get(n)?.type === "accept");
  return auditor.audit({
    commit,
    score,
    objective: start.objective,
    addresses: terms.conditions.map(({ address }) => address),
    limits: terms.limits ?? {},
    accepted: new Set(cleared.flatMap(({ audit }) => audit?.tricks ?? [])),
  });
}

interface Candidate {
  commit: string;
  parent: Node;
  /** The limit on its first score. */
  seconds?: number;
  /** Whether it could become a parent even without a gain. */
  mayBeBuiltOn?: boolean;
}

/** Scores a commit, and audits it if it could count. Attempts and probes alike are judged here. */
export async function judgeCommit(
  history: History,
  { measure, auditor }: LentScorer,
  { commit, parent, seconds, mayBeBuiltOn }: Candidate,
): Promise<Judged & Pick<Attempt, "audit" | "scoredAs">> {
  const judged = await judgeAttempt(history, measure, await measure(commit, seconds), commit, parent);
  const { status, score, readings = {} } = judged;
  const couldCount =
    status === "improved" || (status === "no-gain" && (mayBeBuiltOn || meetsBar(readings, history.terms)));
  return couldCount && score !== undefined
    ? withAudit(judged, await auditNode(history, auditor, { commit, score }))
    : judged;
}
