import type { Options } from "../../core/options.js";
import { type Reply, type Result, replyToError, respond } from "../../core/result.js";
import { findPlan, noPlanToUse, type PlanFile } from "../../wizard/plan-file.js";

/** Runs a command that is about one plan. The commands in its reply name that plan where they have to. */
export function withPlan<Data>(
  command: string,
  options: Options,
  work: (file: PlanFile) => Promise<Reply<NoInfer<Data>>>,
): Promise<Result<Data>> {
  return respond<Data>(command, options, async () => {
    const file = findPlan(options);
    if (!file) throw await noPlanToUse(options);
    return { formatCommand: file.formatCommand, ...(await work(file).catch(replyToError)) };
  });
}
