import type { Audit, Auditor } from "../../scoring/audit/auditor.js";
import { failedTest } from "../../scoring/run/test-run.js";
import { meetsBar } from "../ledger/bar.js";
import type { Attempt, Final, Pair } from "../ledger/entries.js";
import type { History, Node } from "../ledger/history.js";
import { withAudit } from "../ledger/standing.js";
import type { LentScorer } from "../machine/scorer-queue.js";
import { ignoresSeed, type Judged, type Measure, type Trial } from "./compare.js";
import { judgeAttempt, judgeFinal } from "./decide.js";
import { judgePairedControls } from "./stages/controls.js";
import { judgeHeldOut } from "./stages/holdout.js";

export function auditNode(
  history: History,
  auditor: Auditor,
  { commit, score }: Omit<Node, "n">,
  pairs: readonly Pair[] = [],
): Promise<Audit> {
  const { start, terms, attempts, rulings } = history;
  const cleared = attempts.filter(({ n }) => rulings.get(n)?.type === "accept");
  return auditor.audit({
    commit,
    score,
    objective: start.objective,
    addresses: terms.conditions.map(({ address }) => address),
    limits: terms.limits ?? {},
    ignoresSeed: !start.heldOutSamples && ignoresSeed(history, pairs),
    accepted: new Set(cleared.flatMap(({ audit }) => audit?.tricks ?? [])),
  });
}

export interface Candidate {
  commit: string;
  parent: Node;
  /** The limit on its first score. */
  seconds?: number;
  /** The limit on its test. The default is an attempt's whole time. */
  testSeconds?: number;
  /** Whether it could become a parent even without a gain. */
  mayBeBuiltOn?: boolean;
  canPay?(): boolean;
}

export const trialOf = (measure: Measure, canPay = () => true): Trial => ({ measure, canPay, random: Math.random });

/** Tests and scores a commit. If it could count, it is audited, and tried on the held-out data. Attempts and probes alike are judged here. */
export async function judgeCommit(
  history: History,
  { measure, measureHeldOut, auditor }: LentScorer,
  { commit, parent, seconds, testSeconds, mayBeBuiltOn, canPay }: Candidate,
): Promise<Judged & Pick<Attempt, "audit" | "scoredAs" | "heldOut">> {
  const limits = [seconds];
  const limited: Measure = (scored, seed) => measure(scored, seed, scored === commit ? limits.pop() : undefined);
  const tested = await auditor.test(commit, testSeconds);
  if (tested?.failure) return failedTest(tested);
  const judged = await judgeAttempt(history, trialOf(limited, canPay), commit, parent);
  const { status, score } = judged;
  const couldWin = status === "improved" || (status === "no-gain" && meetsBar(judged.readings ?? {}, history.terms));
  if (score === undefined || !(couldWin || (status === "no-gain" && mayBeBuiltOn))) return judged;

  const guarded = await judgePairedControls(history, trialOf(measure, canPay), commit);
  if ("status" in guarded) return { ...guarded, pairs: judged.pairs, noisy: judged.noisy };
  const readings = { ...judged.readings, ...guarded.readings };
  const audited = withAudit(
    { ...judged, readings },
    await auditNode(history, auditor, { commit, score }, judged.pairs),
  );
  if (!measureHeldOut || !couldWin || audited.status === "suspect") return audited;
  const there = await judgeHeldOut(history, trialOf(measureHeldOut, canPay), { commit, score }, parent);
  const { why, unpaid, unsettled, heldOut } = there;
  const tried = { ...audited, heldOut, readings: { ...readings, ...there.readings } };
  if (!why) return tried;
  return {
    ...tried,
    reason: why,
    ...(unpaid || unsettled ? { status: "no-gain", unsettled: true } : { status: "overfit" }),
  };
}

async function confirmOnTheScorer(history: History, trial: Trial, node: Node): Promise<Final> {
  const final = await judgeFinal(history, trial, node);
  if (!final.confirmed) return final;
  const guarded = await judgePairedControls(history, trial, node.commit);
  if ("status" in guarded) {
    const unsettled = guarded.status === "failed" || undefined;
    return { ...final, confirmed: false, reachesBar: false, reason: guarded.reason, unsettled };
  }
  return { ...final, readings: { ...final.readings, ...guarded.readings } };
}

/** Confirms a result against the base, on the held-out data too. */
export async function confirmResult(
  history: History,
  { measure, measureHeldOut }: LentScorer,
  node: Node,
  canPay: () => boolean,
): Promise<Final> {
  const final = await confirmOnTheScorer(history, trialOf(measure, canPay), node);
  if (!measureHeldOut || !final.confirmed) return final;
  const result = { commit: node.commit, score: final.score ?? node.score };
  const there = await judgeHeldOut(history, trialOf(measureHeldOut, canPay), result, history.base);
  const { why, unpaid, unsettled, heldOut } = there;
  const readings = { ...final.readings, ...there.readings };
  return {
    ...final,
    heldOut,
    readings,
    ...(unpaid && { unpaid }),
    ...(unsettled && { unsettled }),
    confirmed: !why,
    reachesBar: !why && meetsBar(readings, history.terms),
    reason: why ?? final.reason,
  };
}
