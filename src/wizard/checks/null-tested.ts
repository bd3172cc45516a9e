import { error, type Findings, warning } from "../../core/diagnostic.js";
import { command, say } from "../../core/message.js";
import { plain } from "../../formats/markdown/inline.js";
import { FAMILY } from "../../plan/answers.js";
import { fieldPlace, textPlace } from "../../plan/places.js";
import type { Plan } from "../../plan/plan.js";
import { samplesOf } from "../../plan/record.js";
import { heldOutAddress } from "../../plan/verifiables.js";
import { isBuiltIn } from "../../scoring/run/score.js";
import { spreadAt } from "../../scoring/stats/noise.js";
import { baselineFresh } from "./baseline-fresh.js";
import type { Check } from "./check.js";

const REMEDIES: Record<string, string> = {
  chance: "Have the scorer draw its cases from `HOLDSHORT_SEED`, so that a lucky seed in the code wins nothing.",
  other:
    "Add `holdout:`, a second command that scores other cases, and list their data under `hidden:`. Or have the scorer draw new cases from `HOLDSHORT_SEED`.",
};

/** The scorer and the holdout may be one command, if it uses the hidden data when that is present. */
function holdsNothingOut({ settings, record }: Plan): boolean {
  if (!record || settings.holdout !== settings.scorer) return false;
  const both = Object.entries(record.samples).flatMap(([address, { values }]) => {
    const there = !isBuiltIn(address) && samplesOf(record, heldOutAddress(address));
    return there ? [[...values, ...there.values]] : [];
  });
  return both.length > 0 && both.every((values) => new Set(values).size === 1);
}

/** On the same cases every time, a stored answer or a lucky seed looks just like a true gain. */
function untestedNull(plan: Plan): Findings {
  if (holdsNothingOut(plan))
    return error(
      "`holdout` is the scorer's own command, and gave the same numbers, so it holds nothing out.",
      say`Point it at the hidden data, and run ${command("baseline")}.`,
      fieldPlace(plan, "holdout"),
    );
  const [family = ""] = plain(plan.null).toLowerCase().match(FAMILY) ?? [];
  const isNoisy = spreadAt(plan, plan.objective.address)?.sd !== 0;
  if (!["leakage", "selection", "chance"].includes(family) || plan.settings.holdout || isNoisy) return [];
  const message = `The null is ${family}, but the score is the same on every run and nothing is held out, so no result can rule that out.`;
  return warning(
    message,
    `${REMEDIES[family] ?? REMEDIES.other} This needs no question to the owner.`,
    textPlace(plan, "Null"),
  );
}

export const nullTested: Check = {
  id: "null-tested",
  needs: [baselineFresh],
  judge: ({ plan }) => untestedNull(plan),
};
