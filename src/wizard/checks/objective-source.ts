import { error } from "../../core/diagnostic.js";
import { quote } from "../../core/wording.js";
import { findField } from "../../plan/fields.js";
import { claimOf } from "../../plan/verifiables.js";
import { type Check, WAITING } from "./check.js";
import { discriminates } from "./discriminates.js";

export const objectiveSource: Check = {
  id: "objective-source",
  needs: [discriminates],
  judge({ plan }) {
    const { address } = plan.objective;
    const claim = claimOf(plan);
    if (address === undefined || !claim) return WAITING;
    if (address === claim.address) return [];
    const message = `The objective is ${quote(address)}, but the discriminating check (line ${claim.at.line}) is on ${quote(claim.address)}.`;
    const fix = `Write \`address:: ${claim.address}\`. The objective is read off that check, never chosen beside it.`;
    return error(message, fix, findField(plan.objectiveFields, "address"));
  },
};
