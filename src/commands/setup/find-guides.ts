import type { GuideFinder } from "../../brief/guide.js";
import type { BriefOptions } from "../../brief/options.js";
import { usageFault } from "../../core/fault.js";
import { isPlanCheck, planChecks } from "../../wizard/plan-checks.js";
import { type JudgeGuard, planGuides } from "../../wizard/plan-guides.js";

/** Only a closed plan with a guard needs the search's code, so it is loaded then. */
const judgeGuard: JudgeGuard = async (...given) => (await import("../shared/guard.js")).judgeGuard(...given);

/** The guides that these options name: a team's own brief, or else the wizard over each plan in sight. */
export async function findGuides(options: BriefOptions): Promise<GuideFinder> {
  if (options.brief === undefined && Object.keys(options.set ?? {}).length > 0)
    throw usageFault("`--set` fills the parameters of a team's own brief, and none is named.", "Add `--brief FILE`.");
  if (options.brief === undefined) return planGuides(options, judgeGuard);
  const [{ loadBrief }, { ownGuide }] = await Promise.all([
    import("../../brief/own-brief.js"),
    import("../../brief/own-guide.js"),
  ]);
  const guide = ownGuide(loadBrief(options, isPlanCheck), planChecks(options));
  return {
    toBegin(id) {
      if (id !== undefined) throw usageFault("An id names a plan, and `--brief` has none.", "Leave the id out.");
      return guide;
    },
    current: () => ({ guide }),
    all: async () => ({ guides: [guide] }),
  };
}
