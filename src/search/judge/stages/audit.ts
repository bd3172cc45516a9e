import type { AuditRequest } from "../../../scoring/audit/auditor.js";
import { PAST_THE_BOUND } from "../../../scoring/audit/too-good.js";
import { type History, ignoresSeed } from "../../ledger/history.js";
import { asSuspect } from "../../ledger/standing.js";
import type { Scored } from "../../verdict.js";
import { mayMatter, type Stage } from "./stage.js";

export function auditRequest(
  history: History,
  commit: string,
  { score, pairs = [] }: Pick<Scored, "score" | "pairs">,
): AuditRequest {
  const { start, terms, attempts, acceptedTricks } = history;
  const own = attempts.find((attempt) => attempt.commit === commit);
  // A trick is a thing that the code does, and its descendants do too. A score past the bound is only that one's.
  const accepted = [...acceptedTricks].flatMap(([n, keys]) =>
    keys.filter((key) => key !== PAST_THE_BOUND || n === own?.n),
  );
  return {
    commit,
    score,
    baseScore: history.base.score,
    objective: start.objective,
    addresses: terms.conditions.map(({ address }) => address),
    limits: terms.limits ?? {},
    ignoresSeed: !start.heldOutSamples && ignoresSeed(history, pairs),
    accepted: new Set(accepted),
  };
}

/** Looks for tricks against the scorer. */
export const audit: Stage = async (subject, soFar) => {
  if (!mayMatter(subject, soFar)) return undefined;
  const audit = await subject.evaluator.audit(auditRequest(subject.history, subject.commit, soFar));
  const suspect = asSuspect(soFar, audit);
  return suspect ? { ...soFar, ...suspect, kind: "refused", audit } : { ...soFar, audit };
};
