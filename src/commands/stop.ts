import type { Options } from "../core/options.js";
import type { Result } from "../core/result.js";
import { ledgerOf } from "../search/ledger/ledger-file.js";
import { RunFiles } from "../search/machine/run-files.js";
import { withPlan } from "./shared/with-plan.js";

/** Asks a search to finish what is under way, confirm its result, and end. It does not wait for that. */
export function stop(options: Options = {}): Promise<Result<{ wasRunning: boolean }>> {
  return withPlan<{ wasRunning: boolean }>("stop", options, async (file) => {
    const files = new RunFiles(ledgerOf(file).absolute);
    if (!files.isRunning) return { data: { wasRunning: false }, before: `No search of ${file.path} is running.` };
    files.askToStop();
    return {
      data: { wasRunning: true },
      before: "The search will finish the attempts under way, confirm its result, and stop.",
      next: file.formatCommand("status"),
    };
  });
}
