import { error } from "../../core/diagnostic.js";
import { type Check, WAITING } from "./check.js";
import { claimOf, objectiveSource } from "./objective-source.js";

export const objectiveBar: Check = {
  id: "objective-bar",
  needs: [objectiveSource],
  judge({ plan }) {
    const { bar } = plan.objective;
    const claim = claimOf(plan);
    if (bar === undefined || !claim) return WAITING;
    if (claim.limit === bar) return [];
    if (claim.limit === undefined) {
      return [
        error(
          `The bar is ${bar}, but the discriminating check's number is still a blank.`,
          `Replace that blank with ${bar}.`,
          claim.at,
        ),
      ];
    }
    const message = `The bar is ${bar}, but the discriminating check says ${claim.limit}.`;
    return [
      error(message, "Write the number that the owner chose in both places: in this check, and in `bar::`.", claim.at),
    ];
  },
};
