import { commandLine } from "../agents/command-line.js";
import { usageFault } from "../core/fault.js";
import { command, say } from "../core/message.js";
import type { Options } from "../core/options.js";
import type { Result } from "../core/result.js";
import { some } from "../core/wording.js";
import { ledgerOf } from "../search/ledger/ledger-file.js";
import { Rehearsal } from "../search/machine/rehearse.js";
import { RunFiles } from "../search/machine/run-files.js";
import { namedAgents } from "../search/machine/select-agents.js";
import { requireProven } from "../wizard/prove.js";
import { withPlan } from "./shared/with-plan.js";

/** Starts each agent once, to see that it can make an edit or give a verdict. Nothing is kept. */
export function rehearse(options: Options = {}): Promise<Result<{ edited: string[] }>> {
  return withPlan("rehearse", options, async (file) => {
    const { scorerSetup } = await requireProven(file, { approved: true });
    const { settings } = scorerSetup;
    const [worker, named] = [namedAgents(settings, "worker"), namedAgents(settings, "skeptic")];
    const skeptic = settings.skeptics > 0 && named !== "auto" ? named : undefined;
    if (worker === "auto")
      throw usageFault(
        "With `worker: auto` there is no worker until one has been screened.",
        say`${command("run")} screens one, and then rehearses it.`,
      );
    for (const agent of worker) options.onProgress?.(`Worker: ${commandLine(agent, settings)}`);
    const rehearsal = new Rehearsal(scorerSetup, new RunFiles(ledgerOf(file).absolute), {
      ...options,
      timeLeft: () => 0,
    });
    const edited = await rehearsal.run({ worker, skeptic });
    const voted = skeptic ? " The skeptic gave a verdict." : "";
    return { data: { edited }, before: `The worker started, and edited ${some(edited)}.${voted} Nothing was kept.` };
  });
}
