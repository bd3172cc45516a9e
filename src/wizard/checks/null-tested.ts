import { warning } from "../../core/diagnostic.js";
import { plain } from "../../formats/markdown/inline.js";
import { spreadAt } from "../../scoring/noise.js";
import { baselineFresh } from "./baseline-fresh.js";
import type { Check } from "./check.js";
import { FAMILY } from "./null.js";
import { textPlace } from "./plan-parts.js";

const REMEDIES: Record<string, string> = {
  chance: "Have the scorer draw its random choices from `HOLDSHORT_SEED`, so that a lucky seed cannot be kept.",
  other:
    "Add `holdout:`, a second command that scores other cases, and list their data under `hidden:`. Or have the scorer draw new cases from `HOLDSHORT_SEED`.",
};

/** On the same cases every time, a stored answer or a lucky seed looks just like a true gain. */
export const nullTested: Check = {
  id: "null-tested",
  needs: [baselineFresh],
  judge({ plan }) {
    const [family = ""] = plain(plan.null).toLowerCase().match(FAMILY) ?? [];
    const isNoisy = spreadAt(plan, plan.objective.address)?.sd !== 0;
    if (!["leakage", "selection", "chance"].includes(family) || plan.settings.holdout || isNoisy) return [];
    const message = `The null is ${family}, but the score is the same on every run and nothing is held out, so no result can rule that out.`;
    return [
      warning(
        message,
        `${REMEDIES[family] ?? REMEDIES.other} This needs no question to the owner.`,
        textPlace(plan, "Null"),
      ),
    ];
  },
};
