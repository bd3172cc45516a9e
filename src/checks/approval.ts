import { stampState } from "../plan/meaning.js";
import { error, warning } from "../text/diagnostic.js";
import type { Check } from "./check.js";
import { fieldPlace } from "./reading.js";

export const approval: Check = {
  id: "approval",
  judge({ plan, demandsApproval }) {
    const state = stampState(plan);
    const { closed } = plan.settings;
    if (state === "current" || (state === "absent" && !demandsApproval && !closed)) return [];
    const report = demandsApproval ? error : warning;
    const message =
      state === "stale" ? "The plan has changed since the owner signed it." : "The owner has not signed the plan.";
    const fix = `The owner, and nobody else, ${closed ? "takes `closed` out and " : ""}reads it and runs \`holdshort approve\`.`;
    return [
      report(closed ? `${message} So \`closed\` has no effect.` : message, fix, fieldPlace(plan, "approved_hash")),
    ];
  },
};
