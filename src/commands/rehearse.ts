import { commandLine } from "../agents/hosts.js";
import { usageFault } from "../core/fault.js";
import { command, say } from "../core/message.js";
import type { Options } from "../core/options.js";
import type { Result } from "../core/result.js";
import { some } from "../core/wording.js";
import { rehearseWorker } from "../search/machine/rehearse.js";
import { namedAgent } from "../search/machine/select-agents.js";
import { requireProven } from "../wizard/prove.js";
import { withPlan } from "./shared/with-plan.js";

/** Starts the worker once, to see that it can make an edit. Nothing is kept. */
export function rehearse(options: Options = {}): Promise<Result<{ edited: string[] }>> {
  return withPlan("rehearse", options, async (file) => {
    const { scorerSetup } = await requireProven(file, { approved: true });
    const worker = namedAgent(scorerSetup.settings, "worker");
    if (worker === "auto")
      throw usageFault(
        "With `worker: auto` there is no worker until one has been screened.",
        say`${command("run")} screens one, and then rehearses it.`,
      );
    options.onProgress?.(`Worker: ${commandLine(worker)}`);
    const { edited } = await rehearseWorker(scorerSetup, worker, { ...options, timeLeft: () => 0 });
    return { data: { edited }, before: `The worker started, and edited ${some(edited)}. Nothing was kept.` };
  });
}
