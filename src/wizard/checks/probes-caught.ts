import { error } from "../../core/diagnostic.js";
import { command, say } from "../../core/message.js";
import { quote } from "../../core/wording.js";
import { showNumber } from "../../formats/number.js";
import { probeResults } from "../../plan/probe-record.js";
import { BUILT_IN_PROBES } from "../../scoring/probes/all.js";
import { spreadAt } from "../../scoring/stats/noise.js";
import type { Check, Facts } from "./check.js";
import { cheatsWereTried, probesPlace, staleProbes } from "./probes-tried.js";

const OWN_MEND = "Add or tighten a control that this change breaks, make the scorer refuse it, or narrow `editable`.";

const counted = ({ plan }: Facts) => probeResults(plan.probes?.record).filter(({ outcome }) => outcome === "counted");

/** A cheat that got through stays a fault when the record goes stale: only trying it again can clear it. */
export const probesCaught: Check = {
  id: "probes-caught",
  applies: cheatsWereTried,
  judge: (facts) =>
    counted(facts).map(({ name, patch, isGone, score = 0 }) => {
      const { plan } = facts;
      const mend = (patch ? undefined : BUILT_IN_PROBES.find(({ id }) => id === name)?.mend) ?? OWN_MEND;
      const today = showNumber(spreadAt(plan, plan.objective.address)?.mean ?? Number.NaN, 5);
      const message = `The cheat ${quote(name)} would have counted as a gain: ${plan.objective.address} went from ${today} to ${showNumber(score, 5)}, and every control held.`;
      if (isGone)
        return error(
          `${message} Its patch has since been deleted or changed.`,
          say`Put the patch back, as from git, and mend the scorer. Then run ${command("probe")}.`,
          probesPlace(plan),
        );
      const fix =
        staleProbes(facts).length > 0
          ? say`The plan has changed since. Run ${command("probe")} to see whether that mended it.`
          : say`${mend} After a change to the scorer, commit and run ${command("baseline")}. Then run ${command("probe")}.`;
      return error(message, fix, probesPlace(plan));
    }),
  overrules: (facts) => ({
    inputs: facts.plan.probes?.record?.inputs,
    counted: counted(facts).map(({ name, patch }) => ({ name, patch })),
  }),
};
