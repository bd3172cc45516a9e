import { diagnoseAll } from "../core/diagnostic.js";
import { tryReading, Unreadable } from "../core/fault.js";
import { type Result, toResult } from "../core/result.js";
import { type StampState, stampState } from "../plan/digests.js";
import type { Objective } from "../plan/objective.js";
import { parsePlan } from "../plan/plan.js";
import type { ProbeRecord } from "../plan/probe-record.js";
import type { BaselineRecord } from "../plan/record.js";
import type { Settings } from "../plan/settings.js";
import { type Condition, conditionsOf } from "../plan/verifiables.js";

/** What a plan says. The parser's own tree is left out, so that it stays free to change. */
export interface PlanData {
  /** The front matter, over the defaults. */
  settings: Settings;
  question: string;
  goal: string;
  null: string;
  /** The checks that have no blank and no fault. */
  checks: Condition[];
  /** As much of it as is filled in. */
  objective: Partial<Objective>;
  record?: BaselineRecord;
  probes?: ProbeRecord;
  guidance: string[];
  stamp: StampState;
}

/** Reads a plan's text. It touches no file and judges nothing: `done` does that. */
export function parsePlanData(text: string): Result<PlanData> {
  const plan = tryReading(() => parsePlan(text.replace(/^\ufeff/, "")));
  if (plan instanceof Unreadable)
    return toResult<PlanData>("parse plan", { diagnostics: diagnoseAll("plan", plan.findings) });
  const { settings, question, goal, objective, record } = plan;
  const checks = conditionsOf(plan.verifiables);
  const said = { settings, question, goal, null: plan.null, checks, objective, record, probes: plan.probes?.record };
  return toResult("parse plan", { data: { ...said, guidance: plan.guidance.remarks, stamp: stampState(plan) } });
}
