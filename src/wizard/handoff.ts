import type { Handoff } from "../brief/guide.js";
import { stampState } from "../plan/digests.js";
import { wholeObjective } from "../plan/objective.js";
import { samplesOf } from "../plan/record.js";
import { writtenBar } from "../plan/statements.js";
import { spreadAt } from "../scoring/stats/noise.js";
import type { PlanProof } from "./prove.js";

/** What the text of a passed proof tells the owner, as data. */
export function handoffOf({ file, facts, diagnostics, next }: PlanProof): Handoff | undefined {
  const objective = facts && wholeObjective(facts.plan.objective);
  const base = facts && spreadAt(facts.plan, objective?.address);
  if (next || !facts || !objective || !base) return undefined;
  const { plan } = facts;
  const { address, direction, bar } = objective;
  const unit = plan.record && samplesOf(plan.record, address)?.unit;
  const signed = stampState(plan) === "current";
  return {
    today: { address, score: base.mean, deviation: base.sd, repeats: base.n, ...(unit && { unit }) },
    bar: { score: bar, direction, written: writtenBar(plan) ?? `${bar}` },
    warnings: diagnostics.map(({ message }) => message),
    signed,
    owner: signed
      ? { action: "Start the search.", command: file.formatCommand("run") }
      : { action: "Read the plan, and sign it.", command: file.formatCommand("approve") },
  };
}
