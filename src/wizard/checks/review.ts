import { error, type Finding } from "../../core/diagnostic.js";
import { versionOfDigest } from "../../core/digest.js";
import { command, say } from "../../core/message.js";
import { clip, oneLine, quote } from "../../core/wording.js";
import { wordsOf } from "../../formats/words.js";
import { designDigest, reviewOf } from "../../plan/digests.js";
import { findField } from "../../plan/fields.js";
import { headingPlace, under } from "../../plan/places.js";
import type { Plan } from "../../plan/plan.js";
import { baselineFresh } from "./baseline-fresh.js";
import { type Check, WAITING } from "./check.js";
import { checkGrammar } from "./check-grammar.js";
import { control } from "./control.js";
import { editable } from "./editable.js";
import { goal } from "./goal.js";
import { nullCheck } from "./null.js";
import { objectiveBar } from "./objective-bar.js";
import { objectiveOp } from "./objective-op.js";
import { scenario } from "./scenario.js";
import { scorer } from "./scorer.js";
import { scorerFrozen } from "./scorer-frozen.js";

/** A design is not worth reviewing while one of these is in dispute. */
const DESIGN = [
  goal,
  nullCheck,
  editable,
  scorer,
  scorerFrozen,
  checkGrammar,
  control,
  scenario,
  objectiveOp,
  objectiveBar,
];

const CAUSES = new Map([
  ["compound-claim", { step: 1, mend: "The goal holds several claims: keep one." }],
  ["check-not-entailed", { step: 4, mend: "A check does not follow from the goal: rewrite or drop it." }],
  [
    "cannot-discriminate",
    {
      step: 8,
      mend: "The checks could all pass with the null true: add or change one so that they cannot. Or mend the scorer, whose source a reviewer sees too.",
    },
  ],
]);

const ASK = say`Give a fresh reviewer the prompt from ${command("setup role design")}.`;

function rejection(plan: Plan, cause = ""): Finding {
  const at = findField(plan.reviewFields, "cause") ?? findField(plan.reviewFields, "verdict");
  const known = CAUSES.get(cause);
  const reason = findField(plan.reviewFields, "reason")?.value;
  const why = reason ? ` Their reason: ${clip(oneLine(reason), 300)}` : "";
  if (known)
    return {
      ...error(`The reviewer rejected this design: ${cause}.${why}`, `${known.mend} Then have it reviewed again.`, at),
      step: known.step,
    };
  const fix = `Add the reviewer's \`- cause::\`, one of ${[...CAUSES.keys()].join(", ")}.`;
  return error(
    `The review is rejected, ${cause ? `and ${quote(cause)} is not a known cause` : "and gives no cause"}.`,
    fix,
    at,
  );
}

export const review: Check = {
  id: "review",
  judge({ plan }, holds) {
    const { verdict = "", cause, reviewed = "" } = reviewOf(plan);
    const isCurrent = reviewed === designDigest(plan, versionOfDigest(reviewed));
    if (isCurrent && verdict === "accepted") return [];
    if (isCurrent && verdict === "rejected") return rejection(plan, cause);
    // Only a fresh record can say whether the scorer's code is what was reviewed.
    if (!DESIGN.every(holds) || (versionOfDigest(reviewed) === 3 && !holds(baselineFresh))) return WAITING;
    const at = (key: string) => findField(plan.reviewFields, key) ?? headingPlace(plan, "Review");
    const fix = say`${ASK} ${under(plan, "Review")} put the lines that they return.`;
    if (wordsOf(verdict).length === 0) return error("The design has not been reviewed.", fix, at("verdict"));
    if (verdict !== "accepted" && verdict !== "rejected") {
      return error(
        `The verdict ${quote(verdict)} is neither \`accepted\` nor \`rejected\`.`,
        "Write the reviewer's verdict as one of those two words.",
        at("verdict"),
      );
    }
    const message = /^v\d+:[0-9a-f]{64}$/.test(reviewed)
      ? "The review is of another design: the goal, null, checks, objective, `editable`, the scorer or its code, `test` or the comparison changed since."
      : "`reviewed::` does not hold a whole digest, so nothing says which design was reviewed.";
    return error(message, fix, at("reviewed"));
  },
  overrules: ({ plan }, version) => ({ design: designDigest(plan, version), review: reviewOf(plan) }),
};
