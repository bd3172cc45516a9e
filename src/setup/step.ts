import { type Result, respond } from "../text/result.js";
import { inspect, waitingVerdict } from "./inspect.js";
import { type BriefOptions, speller } from "./options.js";
import { findPlan, noPlan } from "./plan-file.js";
import { type PageData, serveStep } from "./serve.js";
import { wizardBrief } from "./wizard.js";

export interface StepOptions extends BriefOptions {
  /** A page's number or id. The default is the current page. */
  step?: string | number;
}

/** Serves one page. It writes nothing, and runs nothing of the user's. */
export function step(options: StepOptions = {}): Promise<Result<PageData>> {
  return respond("setup step", async () => {
    if (options.brief !== undefined) return (await import("./own-brief/commands.js")).stepBrief(options);
    const file = findPlan(options);
    if (file) {
      const { verdict } = await inspect(file);
      return serveStep({ brief: wizardBrief(), verdict, spell: file.spell, path: file.path }, options.step);
    }
    const { diagnostics, next } = noPlan(options);
    const guided = {
      brief: wizardBrief(),
      verdict: waitingVerdict(diagnostics),
      spell: speller(options, options.plan),
      path: "no plan yet",
    };
    return { ...serveStep(guided, options.step), next };
  });
}
