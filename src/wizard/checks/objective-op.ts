import { error } from "../../core/diagnostic.js";
import { writtenLimit } from "../../plan/comparison.js";
import { OPERATOR_FOR } from "../../plan/objective.js";
import { writtenBar } from "../../plan/statements.js";
import { claimOf } from "../../plan/verifiables.js";
import { type Check, WAITING } from "./check.js";
import { objectiveSource } from "./objective-source.js";

const BETTER = { min: "lower", max: "higher" };

export const objectiveOp: Check = {
  id: "objective-op",
  needs: [objectiveSource],
  judge({ plan }) {
    const { direction } = plan.objective;
    const claim = claimOf(plan);
    if (!direction || !claim) return WAITING;
    const wanted = OPERATOR_FOR[direction];
    if (claim.op === wanted) return [];
    const mended = `\`${claim.address} ${wanted} ${writtenLimit(claim) ?? writtenBar(plan) ?? "<<bar>>"}\``;
    const has = claim.op ? `has \`${claim.op}\`` : "has a blank for its operator";
    const message = `The direction is \`${direction}\`, which needs \`${wanted}\`, but the discriminating check ${has}.`;
    const other = direction === "min" ? "max" : "min";
    const isBackwards = claim.op?.[0] === OPERATOR_FOR[other][0];
    const fix = isBackwards
      ? `One of the two is backwards. If ${BETTER[direction]} is better, write ${mended}. If ${BETTER[other]} is, write \`direction:: ${other}\`. Ask the owner if in doubt.`
      : `Write ${mended}.`;
    return error(message, fix, claim.at);
  },
};
