import { usageFault } from "../core/fault.js";
import { command, say } from "../core/message.js";
import type { Options } from "../core/options.js";
import type { Result } from "../core/result.js";
import { timestamp } from "../core/timestamp.js";
import { withGuidance } from "../plan/edit.js";
import { guidanceLine } from "../plan/guidance.js";
import { inspect } from "../wizard/inspect.js";
import { overrideOf } from "../wizard/overrides.js";
import { planOf, readPlanFile } from "../wizard/plan-file.js";
import { updatePlan } from "../wizard/update-plan.js";
import { signerName } from "./shared/signer.js";
import { withPlan } from "./shared/with-plan.js";

export interface GuideOptions extends Options {
  /** Kept word for word, with line breaks made spaces. */
  text: string;
  /** Whose words they are. The default is git's name. */
  by?: string;
  /** The id of a check that the owner overrules with these words. */
  overrides?: string;
}

export interface GuideData {
  path: string;
  line: string;
}

/** Appends one line under `## Guidance`. */
export function guide(options: GuideOptions): Promise<Result<GuideData>> {
  return withPlan("guide", options, async (file) => {
    const { text, by, overrides } = options;
    if (text.trim() === "")
      throw usageFault(
        "There is no text to add.",
        say`Give the words in quotes: ${command('guide "Try the largest first."')}.`,
      );
    if (by?.trim() === "") throw usageFault("`--by` is empty.", "Give a name, or leave it out to use git's.");
    if (`${text}${by}`.includes("\0")) throw usageFault("The text holds a NUL character.", "Take it out.");
    planOf(file);
    const line = guidanceLine({
      time: timestamp(),
      name: by ?? (await signerName(file)),
      text,
      overrides: overrides === undefined ? undefined : await overrideOf(file, overrides),
    });
    await updatePlan(file, (now) => withGuidance(now, line));
    const { verdict } = await inspect(readPlanFile(file.absolute, options));
    return {
      data: { path: file.path, line },
      before: `Added under Guidance in ${file.path}:\n${line}`,
      next: verdict.standing === "passed" ? null : file.formatCommand(`setup step ${verdict.current.step}`),
    };
  });
}
