import { isInInterval } from "../measure/noise.js";
import { brokenControls, readingOf } from "../measure/verdict.js";
import { holds } from "../plan/comparison.js";
import type { Plan } from "../plan/plan.js";
import { samplesOf } from "../plan/record.js";
import { conditionsOf, showCondition } from "../plan/verifiables.js";
import { error } from "../text/diagnostic.js";
import { showNumber } from "../text/number.js";
import { baselineFresh } from "./baseline-fresh.js";
import { type Check, type Facts, WAITING } from "./check.js";
import { checkGrammar } from "./check-grammar.js";
import { objectiveSource } from "./objective-source.js";
import { spreadAt } from "./reading.js";

/** The objective with the editable files emptied, if that run was valid: it passed, and broke no control. */
export function emptiedScore({ record, verifiables, objective }: Plan): number | undefined {
  if (!record?.emptied.passed) return undefined;
  // A control that the base breaks too is not one that emptying broke.
  const sound = conditionsOf(verifiables).filter(({ address, op, limit }) =>
    samplesOf(record, address)?.values.every((value) => holds(value, op, limit)),
  );
  const { readings } = record.emptied;
  return brokenControls(readings, sound).length > 0 ? undefined : readingOf(readings, objective.address ?? "");
}

/** An override of what the emptied run showed stands for this code, this harness and these controls. */
export const emptiedRunSubject = ({ plan }: Facts) => ({
  inputs: plan.record?.inputs,
  address: plan.objective.address,
  direction: plan.objective.direction,
  controls: conditionsOf(plan.verifiables)
    .filter(({ control }) => control)
    .map(showCondition),
});

export const scorerResponds: Check = {
  id: "scorer-responds",
  needs: [checkGrammar, objectiveSource, baselineFresh],
  judge({ plan }) {
    const base = spreadAt(plan, plan.objective.address);
    if (!base) return WAITING;
    const emptied = emptiedScore(plan);
    if (emptied === undefined || !isInInterval(emptied, base)) return [];
    const same =
      base.sd === 0
        ? "just as with them whole"
        : `within the base's noise (${showNumber(base.low, 4)} to ${showNumber(base.high, 4)})`;
    const message = `With every editable file emptied, the scorer still gave ${plan.objective.address} = ${showNumber(emptied)}, ${same}. It does not seem to run that code.`;
    const fix =
      "Check that `editable` names the code being scored, and that the scorer loads it by a relative path: not from your checkout, an installed copy or a build made in `prepare`. Commit, then run `holdshort baseline`.";
    return [error(message, fix, plan.recordFence)];
  },
  overrules: emptiedRunSubject,
};
