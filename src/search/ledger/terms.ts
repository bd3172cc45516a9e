import { randomBytes } from "node:crypto";
import { meanOf } from "../../core/mean.js";
import { boundOf } from "../../plan/bound.js";
import { wholeObjective } from "../../plan/objective.js";
import type { Plan } from "../../plan/plan.js";
import { probeResults } from "../../plan/probe-record.js";
import { type BaselineRecord, samplesOf } from "../../plan/record.js";
import { conditionsOf, heldOutAddress } from "../../plan/verifiables.js";
import { isTime } from "../../scoring/addresses/duration.js";
import { subjectAt, unitAt } from "../../scoring/addresses/naming.js";
import type { Limits } from "../../scoring/audit/too-good.js";
import type { ScorerSetup } from "../../scoring/inputs/scorer-setup.js";
import { exitAtOnce } from "../../scoring/probes/exit-at-once.js";
import { readingOf } from "../../scoring/run/controls.js";
import { spreadOf } from "../../scoring/stats/noise.js";
import { timesOf } from "../../scoring/stats/pace.js";
import type { Start, Terms } from "./entries.js";
import { type History, requireStarted } from "./history.js";
import { identityOf } from "./ledger-file.js";

/** A plan whose base has been scored. */
export interface MeasuredPlan {
  plan: Plan;
  record: BaselineRecord;
  scorerSetup: ScorerSetup;
}

function limitsOf(plan: Plan, record: BaselineRecord): Limits {
  const objective = wholeObjective(plan.objective);
  const samples = objective && samplesOf(record, objective.address);
  if (!objective || !samples || !isTime(objective, samples)) return { bound: boundOf(plan) };
  const idle = [
    readingOf(record.emptied.readings, objective.address),
    plan.probes?.record?.built_in[exitAtOnce.id]?.score,
  ];
  // A run that was no faster than the bar did some work, or was held up.
  const known = idle.flatMap((time) => (time !== undefined && time < objective.bar ? time : []));
  return { bound: boundOf(plan), isTime: true, idle: known.length > 0 ? Math.min(...known) : undefined };
}

/** The first line of a ledger. `name` is the plan's, as it may stand in a ref. */
export function startOf({ plan, record, scorerSetup }: MeasuredPlan, name: string, watched: Start["watched"]): Start {
  const objective = wholeObjective(plan.objective);
  if (!objective) throw new Error("A proven plan has an objective.");
  const values = (address: string) => samplesOf(record, address)?.values ?? [];
  return {
    type: "start",
    identity: identityOf(plan),
    commit: scorerSetup.repository.commit,
    refs: `refs/holdshort/${name}/${randomBytes(4).toString("hex")}`,
    objective,
    samples: values(objective.address),
    heldOutSamples: plan.settings.holdout ? values(heldOutAddress(objective.address)) : undefined,
    readings: Object.fromEntries(
      conditionsOf(plan.verifiables).map(({ address }) => [address, meanOf(values(address))]),
    ),
    deviations: Object.fromEntries(
      Object.keys(record.samples).map((address) => [address, spreadOf(values(address)).sd]),
    ),
    watched,
  };
}

function namesOf({ objective: { address = "" }, settings }: Plan, record: BaselineRecord) {
  const { prepare, build, scorer } = settings;
  const samples = samplesOf(record, address);
  const units = Object.entries(record.samples).flatMap(([other, its]) => {
    const unit = unitAt(other, its);
    return unit && other !== address ? [[other, unit]] : [];
  });
  return {
    units: Object.fromEntries(units),
    subject: subjectAt(address, samples, scorer),
    unit: unitAt(address, samples),
    commands: [prepare, build, scorer].flatMap((command) => command ?? []),
  };
}

export const termsOf = ({ plan, record }: MeasuredPlan, agents: string[]): Terms => ({
  type: "terms",
  goal: plan.goal,
  null: plan.null,
  conditions: conditionsOf(plan.verifiables),
  ...namesOf(plan, record),
  test: plan.settings.test,
  compare: plan.settings.compare,
  rule: plan.settings.rule,
  minGain: plan.settings.min_gain ?? 0,
  times: timesOf(plan.settings, record),
  overrides: plan.guidance.overrides.map(({ check, said }) => `${check}, by ${said}`),
  skeptics: plan.settings.skeptics,
  budgetUsd: plan.settings.budget_usd,
  budgetTokens: plan.settings.budget_tokens,
  stall: plan.settings.stall,
  ceiling: plan.settings.ceiling,
  limits: limitsOf(plan, record),
  probes:
    plan.probes?.record &&
    probeResults(plan.probes.record).map(({ name, outcome, reason }) => ({ name, outcome, reason })),
  agents,
});

/** What a search of this plan would know before its first attempt. */
export const firstHistory = (measured: MeasuredPlan): History =>
  requireStarted([startOf(measured, "trial", {}), termsOf(measured, [])]);
