import type { BriefOptions } from "../../brief/options.js";
import { type BeginData, serveBegin } from "../../brief/serve.js";
import { usageFault } from "../../core/fault.js";
import { type Result, respond } from "../../core/result.js";
import { findGuides } from "./find-guides.js";

export interface BeginOptions extends BriefOptions {
  /** The plan's folder under `auto/`. */
  id?: string;
  /** The id or path of a plan that has been run. The new plan starts at its result. */
  from?: string;
  /** A function to make faster, as in `src/text.py:wrap`. The new plan is then a whole draft. */
  function?: string;
  /** The command whose calls of that function are recorded. The default is the project's tests. */
  calls?: string;
}

/** Resumes the open plan, or lays a skeleton, and serves the preamble and the current page. */
export function begin(options: BeginOptions = {}): Promise<Result<BeginData>> {
  return respond("setup begin", options, async () => {
    if (options.function !== undefined && (options.from ?? options.brief) !== undefined)
      throw usageFault(
        "`--function` writes a plan of its own, so it goes with neither `--from` nor `--brief`.",
        "Leave one out.",
      );
    if (options.function !== undefined)
      return (await import("./begin-function.js")).beginFunction(options.function, options);
    if (options.calls !== undefined)
      throw usageFault("`--calls` needs a function whose calls to record.", "Add `--function FILE:NAME`.");
    if (options.from !== undefined) return (await import("./begin-from.js")).beginFrom(options.from, options);
    const guide = (await findGuides(options)).toBegin(options.id);
    const news = await guide.laySkeleton();
    return serveBegin({ ...guide, verdict: await guide.judgePages() }, news);
  });
}
