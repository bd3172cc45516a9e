import { dirname } from "node:path";
import { type BeginData, serveBegin } from "../../brief/serve.js";
import { shellWord } from "../../core/format-command.js";
import { messageParagraphs, say, toned } from "../../core/message.js";
import type { Options } from "../../core/options.js";
import type { Reply } from "../../core/result.js";
import { cwdOf } from "../../store/files.js";
import { FUNCTION_NULL } from "../../wizard/function-plan.js";
import { planGuides } from "../../wizard/plan-guides.js";
import { stepOf } from "../../wizard/templates.js";
import { draftFunction } from "./draft-function.js";
import { placeOfNewPlan } from "./new-plan.js";

/** Writes a whole draft for one function, and says what is left before its baseline. */
export async function beginFunction(
  typed: string,
  options: Options & { id?: string; calls?: string },
): Promise<Reply<BeginData>> {
  const { id, target } = placeOfNewPlan(options, cwdOf(options), "--function");
  const { summary, areFromTests } = await draftFunction(typed, target, options);
  const guide = planGuides(options).toBegin(id);
  const served = serveBegin({ ...guide, verdict: await guide.judgePages() }, "");
  const folder = shellWord(dirname(guide.path));
  const next = guide.formatCommand(`setup step ${stepOf("baseline")}`);
  const text = messageParagraphs(
    `A draft is at ${guide.path}. It asks for the same results in 10% less time.\n${summary}`,
    areFromTests &&
      say`Tests' inputs are often tiny, so a real workload is better. To record one, delete ${folder} and add \`--calls "<a command that uses the function>"\` to this command.`,
    `Two things are left before it is measured:\n1. Ask the owner whether this is the dull explanation to guard against, and change it under Null if not: "${FUNCTION_NULL}"\n2. Look through the calls for anything private, and commit them: git add ${folder} && git commit -m "Add a plan"`,
    "Signing, overruling and starting are the owner's, never an agent's.",
    say`${toned("strong", "Next:")} ${next}`,
  );
  return { ...served, diagnostics: [], next, text };
}
