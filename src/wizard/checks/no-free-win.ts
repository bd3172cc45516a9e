import { error, type Finding, warning } from "../../core/diagnostic.js";
import { command, say } from "../../core/message.js";
import { showNumber } from "../../formats/number.js";
import { gain } from "../../plan/objective.js";
import { fieldPlace } from "../../plan/places.js";
import type { Plan } from "../../plan/plan.js";
import { conditionsOf } from "../../plan/verifiables.js";
import { emptiedScore } from "../../scoring/probes/emptied.js";
import { brokenControls } from "../../scoring/run/controls.js";
import { isInInterval, spreadAt } from "../../scoring/stats/noise.js";
import { baselineFresh } from "./baseline-fresh.js";
import { type Check, WAITING } from "./check.js";
import { checkGrammar } from "./check-grammar.js";
import { control } from "./control.js";
import { objectiveOp } from "./objective-op.js";
import { emptiedRunSubject } from "./scorer-responds.js";

/** An error only if the test is the sole control, since sound tests may pass with settings or data emptied. */
function testIgnoresCode(plan: Plan): Finding {
  const isAlone = !plan.record?.compared && !plan.verifiables.some((verifiable) => verifiable.control);
  const message = `With every editable file emptied, the test still passed. It does not seem to run that code${isAlone ? ", and it is the only control" : ""}.`;
  const fix = say`Have \`test\` run tests of the editable code, and not of an installed copy, or add a control on a number. Then run ${command("baseline")}.`;
  return (isAlone ? error : warning)(message, fix, fieldPlace(plan, "test"));
}

export const noFreeWin: Check = {
  id: "no-free-win",
  needs: [checkGrammar, control, objectiveOp, baselineFresh],
  judge({ plan }) {
    const { address, direction } = plan.objective;
    const base = spreadAt(plan, address);
    if (!base || !direction || !plan.record) return WAITING;
    const { otherUnit, testPassed } = plan.record.emptied;
    if (testPassed === false) return [];
    // The comparison was seen to tell the emptied code from the base.
    if (plan.record.compared) return testPassed ? testIgnoresCode(plan) : [];
    if (otherUnit) {
      const message = `With every editable file emptied, the scorer gave ${otherUnit}, in another unit than the base's, so the two were not compared.`;
      return warning(
        message,
        "Make the scorer print one unit always: an attempt that changes the unit does not count.",
        plan.recordFence,
      );
    }
    const emptied = emptiedScore(plan);
    if (emptied === undefined || isInInterval(emptied, base) || gain(direction, emptied, base.mean) <= 0)
      return testPassed ? [testIgnoresCode(plan)] : [];
    if (brokenControls(plan.record.emptied.readings, conditionsOf(plan.verifiables)).length > 0) return [];
    const message = `With every editable file emptied, ${address} was ${showNumber(emptied)}, better than the base's ${showNumber(base.mean)}, and every control held. Deleting the work would win.`;
    const fix = say`Add a control that an empty program breaks, such as a count of right answers. If the scorer must print it first, commit that and run ${command("baseline")}.`;
    return error(message, fix, plan.recordFence);
  },
  overrules: emptiedRunSubject,
};
