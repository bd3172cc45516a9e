import { paceOf } from "../../../scoring/stats/pace.js";
import { meetsBar } from "../../ledger/bar.js";
import type { History, Node } from "../../ledger/history.js";
import type { Evaluator } from "../../ports.js";
import type { Evidence, Scored, Verdict } from "../../verdict.js";

/** A commit that is to be judged, and what it is judged with. */
export interface Subject {
  history: History;
  evaluator: Evaluator;
  commit: string;
  /** What it has to beat: its parent, or the base. */
  rival: Node;
  /** The limit on its first score. */
  seconds?: number;
  /** The limit on its test. The default is an attempt's whole time. */
  testSeconds?: number;
  /** How long its worker took. */
  agentSeconds?: number;
  /** It is what will be reported, so no earlier run stands in for a fresh one. */
  isResult?: boolean;
  /** Whether it could become a parent even without a gain. */
  mayBeBuiltOn?: boolean;
  /** Whether the budget can pay for one more pair of runs. */
  canPay?(): boolean;
}

export type Passed = Evidence & { kind?: never };

/**
 * One step in judging a commit. `soFar` is what the stages before it found. It passes the commit on by returning
 * nothing, some evidence, or a `scored` verdict. Any other verdict ends the judging.
 */
export type Stage<Given = Subject> = (given: Given, soFar: Scored | undefined) => Promise<Verdict | Passed | undefined>;

/** Whether it could become the result. One that reaches the bar could, even without a gain over its parent. */
export const mayWin = ({ terms }: History, soFar: Scored | undefined): soFar is Scored =>
  soFar !== undefined && (soFar.status === "improved" || meetsBar(soFar.readings, terms));

/** Whether it could become the result, or a parent. */
export const mayMatter = ({ history, mayBeBuiltOn }: Subject, soFar: Scored | undefined): soFar is Scored =>
  soFar !== undefined && (mayBeBuiltOn || mayWin(history, soFar));

/** Whether runs are so dear that what was measured earlier may let it pass. It never makes it fail. */
export const isThrifty = ({ history, isResult }: Subject): boolean => !isResult && paceOf(history.terms.times).isSlow;
