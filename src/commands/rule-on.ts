import { usageFault } from "../core/fault.js";
import { command, say } from "../core/message.js";
import type { Options } from "../core/options.js";
import type { Result } from "../core/result.js";
import { oneLine, some } from "../core/wording.js";
import { stampState } from "../plan/digests.js";
import type { Attempt, Entry, OwnerRuling } from "../search/ledger/entries.js";
import { type History, requireStarted } from "../search/ledger/history.js";
import { belongsTo, requireAttempt, requireHistory, withLedger } from "../search/ledger/ledger-file.js";
import { DataWatch } from "../search/machine/data-watch.js";
import { runNight } from "../search/machine/run-night.js";
import { headline } from "../search/report/summary.js";
import { STATUSES } from "../search/verdict.js";
import type { Ledger } from "../store/ledger.js";
import type { PlanFile } from "../wizard/plan-file.js";
import { checkRunnable } from "./shared/check-runnable.js";
import { signerName } from "./shared/signer.js";
import { withPlan } from "./shared/with-plan.js";
import { type StatusData, statusData } from "./status.js";

export interface RulingOptions extends Options {
  attempt: number;
  /** The owner's reason, which later workers are told. */
  why?: string;
}

/** Why the ruling would change nothing, if it would not. */
function whyNot(type: OwnerRuling["type"], { n, status, reason }: Attempt, { rulings }: History): string | undefined {
  const isRejected = rulings.get(n)?.type === "reject";
  if (type === "accept")
    return status === "suspect" || status === "differs" || isRejected
      ? undefined
      : `Attempt ${n} is not a suspect, and does not differ: it is ${status}. ${reason}`;
  if (isRejected) return `Attempt ${n} is rejected already.`;
  return STATUSES[status].mayCount ? undefined : `Attempt ${n} does not count anyway: it is ${status}. ${reason}`;
}

/** Scores an attempt whose difference was just accepted. It calls no agent, so with skeptics that is left to `run`. */
async function scoreAccepted(file: PlanFile, ledger: Ledger<Entry>, { signal, onProgress }: Options): Promise<void> {
  const history = requireStarted(ledger.entries);
  const plan = file.plan;
  const isAsSigned = plan && belongsTo(history, plan) && stampState(plan) === "current" && !plan.settings.closed;
  if (!isAsSigned || plan.settings.skeptics > 0 || history.terms.skeptics) return;
  const runnable = await checkRunnable(file, history, { signal, onProgress });
  ledger.append(history.terms);
  const parts = { ledger, watch: new DataWatch(runnable.scorerSetup) };
  await runNight(runnable, parts, { attempts: history.attempts.length, signal, onProgress });
}

function ruleOn(type: OwnerRuling["type"], options: RulingOptions): Promise<Result<StatusData>> {
  return withPlan(type, options, async (file) => {
    requireHistory(file);
    return withLedger(file, async (ledger) => {
      const before = requireHistory(file);
      const attempt = requireAttempt(before, options.attempt);
      const refusal = whyNot(type, attempt, before);
      if (refusal) throw usageFault(refusal, say`${command("status")} lists the attempts.`);
      const ruling = { type, n: attempt.n, by: await signerName(file), why: oneLine(options.why ?? "") || undefined };
      ledger.append(ruling);
      const ruled = requireHistory(file);
      const others = ruled.attempts.filter(
        ({ n, status }, index) => n !== attempt.n && status !== before.attempts[index]?.status,
      );
      const numbers = others.map(({ n }) => `${n}`);
      const also =
        others.length > 0
          ? ` What was built on it ${type === "reject" ? "goes" : "returns"} too: ${some(numbers, 10)}.`
          : "";
      const isUnscored = (history: History) => requireAttempt(history, attempt.n).cause === "ruling";
      if (isUnscored(ruled)) await scoreAccepted(file, ledger, options);
      const after = requireHistory(file);
      const { status, reason } = requireAttempt(after, attempt.n);
      const since = isUnscored(after)
        ? ` The next run judges it${after.stopped?.stop === "bar-reached" ? ", if it goes on with `--past-bar`" : ""}.`
        : isUnscored(ruled)
          ? ` Its status is now \`${status}\`. ${reason}`
          : "";
      const again =
        type === "reject" && after.replays.length > 0 ? " The next run tries those that gained on what stands." : "";
      return {
        data: statusData(after),
        before: `Attempt ${attempt.n} is ${type === "reject" ? "rejected, and its status is now `withdrawn`" : "accepted"}.${since}${also}${again}\n${headline(after)}`,
        next: file.formatCommand("run"),
      };
    });
  });
}

/** The owner takes a result away, with all that was built on it. */
export const reject = (options: RulingOptions): Promise<Result<StatusData>> => ruleOn("reject", options);

/** The owner clears a suspect, allows a difference, or takes a rejection back. What was found in it is allowed from then on. */
export const accept = (options: RulingOptions): Promise<Result<StatusData>> => ruleOn("accept", options);
