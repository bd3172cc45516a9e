import { error } from "../../core/diagnostic.js";
import { writtenLimit } from "../../plan/comparison.js";
import { writtenBar } from "../../plan/statements.js";
import { claimOf } from "../../plan/verifiables.js";
import { type Check, WAITING } from "./check.js";
import { objectiveSource } from "./objective-source.js";

export const objectiveBar: Check = {
  id: "objective-bar",
  needs: [objectiveSource],
  judge({ plan }) {
    const bar = writtenBar(plan);
    const claim = claimOf(plan);
    if (bar === undefined || !claim) return WAITING;
    const limit = writtenLimit(claim);
    if (limit === bar) return [];
    if (limit === undefined) {
      return error(
        `The bar is ${bar}, but the discriminating check's number is still a blank.`,
        `Replace that blank with ${bar}.`,
        claim.at,
      );
    }
    const message = `The bar is ${bar}, but the discriminating check says ${limit}.`;
    return error(
      message,
      "Write the number that the owner chose in both places: in this check, and in `bar::`.",
      claim.at,
    );
  },
};
