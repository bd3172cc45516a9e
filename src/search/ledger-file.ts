import { basename, dirname, join } from "node:path";
import type { Plan } from "../plan/plan.js";
import { conditionsOf } from "../plan/verifiables.js";
import type { PlanFile } from "../setup/plan-file.js";
import { readLedger } from "../system/ledger.js";
import { digest } from "../text/digest.js";
import { fault } from "../text/fault.js";
import type { Entry } from "./entries.js";
import { type History, historyOf } from "./history.js";

export function ledgerOf({ absolute, path }: PlanFile): { absolute: string; path: string } {
  const name = basename(absolute) === "plan.md" ? "ledger.jsonl" : `${basename(absolute, ".md")}.ledger.jsonl`;
  return { absolute: join(dirname(absolute), name), path: join(dirname(path), name) };
}

/** A name for the plan that is safe in a ref. */
export const planName = ({ absolute }: PlanFile): string =>
  (basename(absolute) === "plan.md" ? basename(dirname(absolute)) : basename(absolute, ".md")).replace(/[^\w-]+/g, "-");

/** Scores are comparable, and verdicts still true, only while this stays the same. */
export const identityOf = (plan: Plan): string =>
  digest({
    objective: plan.objective,
    checks: conditionsOf(plan.verifiables).map(({ address, op, limit, control }) => [address, op, limit, control]),
    rule: plan.written.rule,
    baseline: plan.record?.seal,
  });

export function readHistory(file: PlanFile): History | undefined {
  const { absolute, path } = ledgerOf(file);
  return historyOf(readLedger<Entry>(absolute, path));
}

export function requireHistory(file: PlanFile): History {
  const history = readHistory(file);
  if (history) return history;
  throw fault("ledger", `${file.path} has not been run yet.`, "The owner starts it with `holdshort run`.");
}
