import { spellFix } from "../brief/commands.js";
import { Fault } from "../text/fault.js";
import { type Reply, type Result, respond } from "../text/result.js";
import type { Options } from "./options.js";
import { findPlan, noPlan, type PlanFile } from "./plan-file.js";

/** Runs a command that is about one plan, and makes the commands in its failures run as printed. */
export function withPlan<Data>(
  command: string,
  options: Options,
  work: (file: PlanFile) => Promise<Reply<Data>>,
): Promise<Result<Data>> {
  return respond(command, async () => {
    const file = findPlan(options);
    if (!file) throw noPlan(options);
    try {
      return await work(file);
    } catch (thrown) {
      if (!(thrown instanceof Fault)) throw thrown;
      throw new Fault(
        thrown.diagnostics.map((diagnostic) => spellFix(diagnostic, file.spell)),
        thrown.next,
      );
    }
  });
}
