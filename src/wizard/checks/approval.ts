import { error, warning } from "../../core/diagnostic.js";
import { command, say } from "../../core/message.js";
import { isClosed, stampState } from "../../plan/digests.js";
import { fieldPlace } from "../../plan/places.js";
import type { Check } from "./check.js";

export const approval: Check = {
  id: "approval",
  judge({ plan, demandsApproval }) {
    // `close` may end a plan that has no signature.
    if (isClosed(plan) && !demandsApproval) return [];
    const state = stampState(plan);
    const { closed, draft } = plan.settings;
    if (state === "current" || (state === "absent" && !demandsApproval && !closed)) return [];
    const report = demandsApproval ? error : warning;
    const message =
      state === "stale" ? "The plan has changed since the owner signed it." : "The owner has not signed the plan.";
    const reopens = closed || draft ? `takes \`${closed ? "closed" : "draft"}\` out, ` : "";
    const fix = say`The owner, and nobody else, ${reopens}reads it and runs ${command("approve")}.`;
    return report(closed ? `${message} So \`closed\` has no effect.` : message, fix, fieldPlace(plan, "approved_hash"));
  },
};
