import type { BriefOptions } from "../../brief/options.js";
import { type PageData, serveStep } from "../../brief/serve.js";
import { type Result, respond } from "../../core/result.js";
import { findGuides } from "./find-guides.js";

export interface StepOptions extends BriefOptions {
  /** A page's number or id. The default is the current page. */
  step?: string | number;
}

/** Serves one page. It writes nothing, and runs nothing of the user's. */
export function step(options: StepOptions = {}): Promise<Result<PageData>> {
  return respond("setup step", options, async () => {
    const { guide, missing } = (await findGuides(options)).current();
    const reply = serveStep({ ...guide, verdict: await guide.judgePages(options.step) }, options.step);
    return { ...reply, next: missing?.next ?? reply.next };
  });
}
