import { askChecks } from "./checks.js";
import { askFrame } from "./frame.js";
import { askHarness } from "./harness.js";
import type { PageTalk } from "./interview.js";
import { measure, tryProbes } from "./measure.js";
import { askNull } from "./null.js";
import { askObjective } from "./objective.js";
import { askReview } from "./review.js";
import { askGuidance } from "./settings.js";

/** How each page of the wizard's brief, by its id, is put to a person. `again` offers to go back to it. */
export const TALKS: Record<string, { talk: PageTalk; again?: string }> = {
  frame: { talk: askFrame, again: "Say again what should be better" },
  null: { talk: askNull, again: "Choose the dull explanation again" },
  harness: { talk: askHarness, again: "Change the scorer, the test or what is editable" },
  checks: { talk: askChecks, again: "Choose the numbers again, in place of the plan's checks" },
  objective: { talk: askObjective, again: "Set the direction and the bar again" },
  baseline: { talk: measure, again: "Measure again" },
  settings: { talk: askGuidance },
  review: { talk: askReview, again: "Review it again" },
  probe: { talk: tryProbes },
};
