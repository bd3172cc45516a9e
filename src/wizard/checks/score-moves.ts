import { error, warning } from "../../core/diagnostic.js";
import { command, say } from "../../core/message.js";
import { WORSE } from "../../plan/probe-record.js";
import type { Check } from "./check.js";
import { cheatsWereTried, probesPlace, staleProbes } from "./probes-tried.js";

const MAKE_WORSE_PROBE = command(`probe ${WORSE} --command <script>`);

export const scoreMoves: Check = {
  id: "score-moves",
  applies: (facts) => facts.plan.probes?.record?.patches[WORSE] !== undefined && cheatsWereTried(facts),
  judge(facts) {
    const { plan, demandsProbes } = facts;
    const record = plan.probes?.record;
    const [result, at] = [record?.patches[WORSE], probesPlace(plan)];
    if (!result) {
      const message = "No change for the worse was tried, so nothing shows that the number follows the code.";
      const fix = say`Make the code do its work less well, but still right: ${MAKE_WORSE_PROBE}.`;
      return record && demandsProbes && warning(message, fix, at);
    }
    // `probes-tried` speaks of one that is undecided.
    if (result.outcome === "worse" || result.outcome === "undecided") return [];
    const isStale =
      staleProbes(facts).length > 0 &&
      say`The plan has changed since. Run ${command("probe")} to see whether that mended it.`;
    if (result.outcome !== "not-worse") {
      const fix = say`It has to be honest work that keeps every control. Make it again with ${MAKE_WORSE_PROBE}.`;
      return error(`${WORSE}.patch gave no valid score. ${result.reason}`, isStale || fix, at);
    }
    const fix = say`Check that the scorer measures the editable files, and not an installed or built copy; mend that, commit, and run ${command("baseline")}. If the change was too slight, make a larger one with ${MAKE_WORSE_PROBE}.`;
    return error(`The score does not follow the code. With ${WORSE}.patch, ${result.reason}`, isStale || fix, at);
  },
};
