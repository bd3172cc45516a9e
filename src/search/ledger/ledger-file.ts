import { basename, dirname, join } from "node:path";
import { digest, sameDigest } from "../../core/digest.js";
import { fault, usageFault } from "../../core/fault.js";
import { command, say } from "../../core/message.js";
import { count } from "../../core/wording.js";
import type { Plan } from "../../plan/plan.js";
import { conditionsOf } from "../../plan/verifiables.js";
import { Ledger, readLedger } from "../../store/ledger.js";
import type { Attempt, Entry } from "./entries.js";
import { type History, historyOf } from "./history.js";
import { SEARCH_LINES } from "./shapes.js";

/** Where a plan lies, in full and as it is shown. */
interface PlanPaths {
  absolute: string;
  path: string;
}

export function ledgerOf({ absolute, path }: PlanPaths): { absolute: string; path: string } {
  const name = basename(absolute) === "plan.md" ? "ledger.jsonl" : `${basename(absolute, ".md")}.ledger.jsonl`;
  return { absolute: join(dirname(absolute), name), path: join(dirname(path), name) };
}

/** A name for the plan that is safe in a ref. */
export const planName = ({ absolute }: PlanPaths): string =>
  (basename(absolute) === "plan.md" ? basename(dirname(absolute)) : basename(absolute, ".md")).replace(/[^\w-]+/g, "-");

/** Scores are comparable, and verdicts still true, only while this stays the same. */
export const identityOf = (plan: Plan): string =>
  digest({
    objective: plan.objective,
    checks: conditionsOf(plan.verifiables).map(({ address, op, limit, control }) => [address, op, limit, control]),
    rule: plan.written.rule,
    baseline: plan.record?.continues?.seal ?? plan.record?.seal,
  });

export const readHistory = (file: PlanPaths): History | undefined =>
  historyOf(readLedger<Entry>(ledgerOf(file), SEARCH_LINES));

/** Opens a plan's ledger, and keeps every other command from it until the work is done. */
export async function withLedger<T>(file: PlanPaths, work: (ledger: Ledger<Entry>) => Promise<T>): Promise<T> {
  const ledger = await Ledger.open<Entry>(ledgerOf(file), SEARCH_LINES);
  return work(ledger).finally(ledger.close);
}

export function requireHistory(file: PlanPaths): History {
  const history = readHistory(file);
  if (history) return history;
  throw fault("ledger", `${file.path} has not been run yet.`, say`The owner starts it with ${command("run")}.`);
}

export function requireAttempt({ attempts }: History, wanted: number): Attempt {
  const attempt = attempts.find(({ n }) => n === wanted);
  if (attempt) return attempt;
  const message = Number.isInteger(wanted)
    ? `There is no such attempt: the ledger has ${count(attempts.length, "attempt")}.`
    : "An attempt is named by its number.";
  throw usageFault(message, say`${command("status")} lists them.`);
}

/** Whether a search can go on under the plan as it is now. */
export const belongsTo = ({ start }: History, plan: Plan): boolean => sameDigest(start.identity, identityOf(plan));
