import type { BriefOptions } from "../../brief/options.js";
import { type BeginData, serveBegin } from "../../brief/serve.js";
import { type Result, respond } from "../../core/result.js";
import { findGuides } from "./find-guides.js";

export interface BeginOptions extends BriefOptions {
  /** The plan's folder under `auto/`. */
  id?: string;
  /** The id or path of a plan that has been run. The new plan starts at its result. */
  from?: string;
}

/** Resumes the open plan, or lays a skeleton, and serves the preamble and the current page. */
export function begin(options: BeginOptions = {}): Promise<Result<BeginData>> {
  return respond("setup begin", options, async () => {
    if (options.from !== undefined) return (await import("./begin-from.js")).beginFrom(options.from, options);
    const guide = (await findGuides(options)).toBegin(options.id);
    const news = await guide.laySkeleton();
    return serveBegin({ ...guide, verdict: await guide.judgePages() }, news);
  });
}
