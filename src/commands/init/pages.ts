import { askChecks } from "./checks.js";
import { askFrame } from "./frame.js";
import { askHarness } from "./harness.js";
import type { AskPage } from "./interview.js";
import { measure, tryProbes } from "./measure.js";
import { askNull } from "./null.js";
import { askObjective } from "./objective.js";
import { askReview } from "./review.js";
import { askGuidance } from "./settings.js";

/** How each page of the wizard's brief, by its id, is put to a person. `again` offers to go back to it. */
export const PAGES: Record<string, { ask: AskPage; again?: string }> = {
  frame: { ask: askFrame, again: "Say again what should be better" },
  null: { ask: askNull, again: "Choose the dull explanation again" },
  harness: { ask: askHarness, again: "Change the scorer, the test or what is editable" },
  checks: { ask: askChecks, again: "Choose the numbers again, in place of the plan's checks" },
  objective: { ask: askObjective, again: "Set the direction and the bar again" },
  baseline: { ask: measure, again: "Measure again" },
  settings: { ask: askGuidance },
  review: { ask: askReview, again: "Review it again" },
  probe: { ask: tryProbes },
};
