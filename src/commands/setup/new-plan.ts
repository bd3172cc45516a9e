import { basename, join } from "node:path";
import { usageFault } from "../../core/fault.js";
import type { Options } from "../../core/options.js";
import { firstFree, isPresent } from "../../store/files.js";
import { createFiles, writeWhole } from "../../store/write.js";
import { findPlans, idOf, planAt, planToBegin } from "../../wizard/plan-file.js";
import { skeleton } from "../../wizard/templates.js";

/** Where a flag that writes a whole plan puts it. It never takes the place of one in which anything was written. */
export function placeOfNewPlan(options: Options & { id?: string }, root: string, flag: string) {
  const isNamed = options.id !== undefined || options.plan !== undefined;
  const blank = findPlans(options).find(({ text }) => text === skeleton());
  const id = isNamed ? options.id : blank ? idOf(blank) : basename(firstFree((n) => join(root, "auto", `q${n}`)));
  const target = planToBegin(options, id);
  if (isPresent(target) && target !== blank?.absolute)
    throw usageFault(
      `There is a plan at ${planAt(target, options).path} already, and it is as it was.`,
      `Choose another id, or leave \`${flag}\` out to resume that plan.`,
    );
  return { id, target };
}

/** Writes a new plan and the files that go with it, or none of them. */
export function writeNewPlan(target: string, text: string, others: Parameters<typeof createFiles>[0]): void {
  const isBlank = isPresent(target);
  createFiles([...others, { path: target, content: text }]);
  if (isBlank) writeWhole(target, text);
}
