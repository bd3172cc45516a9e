import { basename, join } from "node:path";
import { usageFault } from "../../core/fault.js";
import type { Options } from "../../core/options.js";
import { firstFree, isPresent } from "../../store/files.js";
import { planAt, planToBegin } from "../../wizard/plan-file.js";

/** Where a flag that writes a whole plan puts it. It never takes the place of one that is there. */
export function placeOfNewPlan(options: Options & { id?: string }, root: string, flag: string) {
  const isNamed = options.id !== undefined || options.plan !== undefined;
  const id = isNamed ? options.id : basename(firstFree((n) => join(root, "auto", `q${n}`)));
  const target = planToBegin(options, id);
  if (isPresent(target))
    throw usageFault(
      `There is a plan at ${planAt(target, options).path} already, and it is as it was.`,
      `Choose another id, or leave \`${flag}\` out to resume that plan.`,
    );
  return { id, target };
}
