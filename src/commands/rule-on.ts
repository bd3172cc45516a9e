import { usageFault } from "../core/fault.js";
import { command, say } from "../core/message.js";
import type { Options } from "../core/options.js";
import type { Result } from "../core/result.js";
import { oneLine, some } from "../core/wording.js";
import type { Attempt, OwnerRuling } from "../search/ledger/entries.js";
import type { History } from "../search/ledger/history.js";
import { requireAttempt, requireHistory, withLedger } from "../search/ledger/ledger-file.js";
import { headline } from "../search/report/summary.js";
import { STATUSES } from "../search/verdict.js";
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
    return status === "suspect" || isRejected ? undefined : `Attempt ${n} is not a suspect: it is ${status}. ${reason}`;
  if (isRejected) return `Attempt ${n} is rejected already.`;
  return STATUSES[status].mayCount ? undefined : `Attempt ${n} does not count anyway: it is ${status}. ${reason}`;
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
      const after = requireHistory(file);
      const others = after.attempts.filter(
        ({ n, status }, index) => n !== attempt.n && status !== before.attempts[index]?.status,
      );
      const numbers = others.map(({ n }) => `${n}`);
      const also =
        others.length > 0
          ? ` What was built on it ${type === "reject" ? "goes" : "returns"} too: ${some(numbers, 10)}.`
          : "";
      return {
        data: statusData(after),
        before: `Attempt ${attempt.n} is ${type === "reject" ? "rejected, and its status is now `withdrawn`" : "accepted"}.${also}\n${headline(after)}`,
        next: file.formatCommand("run"),
      };
    });
  });
}

/** The owner takes a result away, with all that was built on it. */
export const reject = (options: RulingOptions): Promise<Result<StatusData>> => ruleOn("reject", options);

/** The owner clears a suspect, or takes a rejection back. What the audit found in it is allowed from then on. */
export const accept = (options: RulingOptions): Promise<Result<StatusData>> => ruleOn("accept", options);
