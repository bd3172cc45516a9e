import { bullets } from "../../core/wording.js";
import { designDigest, reviewOf } from "../../plan/digests.js";
import { withSection } from "../../plan/edit.js";
import { conditionsOf, showCondition } from "../../plan/verifiables.js";
import { review } from "../../wizard/checks/review.js";
import type { PageTalk } from "./interview.js";

/** The design reviewer's three questions, for a person who reviews their own plan. */
export const askReview: PageTalk = async (interview, { facts: { plan }, outcomeOf }, again) => {
  const digest = designDigest(plan);
  // A reviewer's verdict on this very design is not talked over.
  if (!again && (outcomeOf(review).state === "proven" || reviewOf(plan).reviewed === digest)) return;
  const checks = bullets([
    ...conditionsOf(plan.verifiables).map(showCondition),
    ...(plan.settings.test ? [`${plan.settings.test} passes`] : []),
  ]);
  const questions = {
    "compound-claim": `${plan.goal}\nIs that one thing to improve, and not several?`,
    "check-not-entailed": `${checks}\nIf your goal came true, would all of these hold?`,
    "cannot-discriminate": `${plan.null}\nIf that happened, would at least one of those checks fail?`,
  };
  let verdict = ["verdict:: accepted"];
  for (const [cause, message] of Object.entries(questions)) {
    if (await interview.ask.confirm({ message, initial: true })) continue;
    verdict = ["verdict:: rejected", `cause:: ${cause}`];
    break;
  }
  await interview.write((text) =>
    withSection(text, "Review", bullets([...verdict, "reviewer:: self", `reviewed:: ${digest}`])),
  );
};
