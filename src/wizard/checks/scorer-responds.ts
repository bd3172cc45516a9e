import { error } from "../../core/diagnostic.js";
import { command, say } from "../../core/message.js";
import { quote } from "../../core/wording.js";
import { showNumber } from "../../formats/number.js";
import { recordedInputs } from "../../plan/digests.js";
import { conditionsOf, writtenCondition } from "../../plan/verifiables.js";
import { emptiedScore } from "../../scoring/probes/emptied.js";
import { isInInterval, spreadAt } from "../../scoring/stats/noise.js";
import { baselineFresh } from "./baseline-fresh.js";
import { type Check, type Facts, WAITING } from "./check.js";
import { checkGrammar } from "./check-grammar.js";
import { objectiveSource } from "./objective-source.js";

/** An override of a finding from the emptied run lapses when the code, the scorer or the controls change. */
export const emptiedRunSubject = ({ plan }: Facts) => ({
  inputs: recordedInputs(plan),
  address: plan.objective.address,
  direction: plan.objective.direction,
  controls: conditionsOf(plan.verifiables)
    .filter(({ control }) => control)
    .map(writtenCondition),
});

export const scorerResponds: Check = {
  id: "scorer-responds",
  needs: [checkGrammar, objectiveSource, baselineFresh],
  judge({ plan }) {
    const foreign = plan.record?.ran?.fromCheckout;
    if (foreign)
      return error(
        `The ${foreign.by} loaded ${quote(foreign.path)} from your checkout, and not from its workspace. So an attempt's change to it would go unseen.`,
        say`Have it find the code by a relative path, or install the project inside the workspace with \`prepare\`, as in \`prepare: uv sync\`. Commit, then run ${command("baseline")}.`,
        plan.recordFence,
      );
    const base = spreadAt(plan, plan.objective.address);
    if (!base) return WAITING;
    const emptied = emptiedScore(plan);
    if (emptied === undefined || !isInInterval(emptied, base)) return [];
    const same =
      base.sd === 0
        ? "just as with them whole"
        : `within the base's noise (${showNumber(base.low, 4)} to ${showNumber(base.high, 4)})`;
    const message = `With every editable file emptied, the scorer still gave ${plan.objective.address} = ${showNumber(emptied)}, ${same}. It does not seem to run that code.`;
    const fix = say`Check that \`editable\` names the code being scored, and that the scorer loads it by a relative path: not from your checkout or an installed copy. If the code is compiled, do that in \`build\`, not in \`prepare\`. Commit, then run ${command("baseline")}.`;
    return error(message, fix, plan.recordFence);
  },
  overrules: emptiedRunSubject,
  isFirm: ({ plan }) => Boolean(plan.record?.ran?.fromCheckout),
};
