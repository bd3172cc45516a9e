import { bullets } from "../../core/wording.js";
import { commandControls } from "../../plan/command-controls.js";
import { reviewOf } from "../../plan/digests.js";
import { withSection } from "../../plan/edit.js";
import { conditionsOf, showCondition } from "../../plan/verifiables.js";
import { digestToReview } from "../../wizard/design-digest.js";
import { meets } from "../../wizard/requirements.js";
import type { AskPage } from "./interview.js";

/** The design reviewer's three questions, for a person who reviews their own plan. */
export const askReview: AskPage = async (interview, inspection, again) => {
  const { plan } = inspection.facts;
  const digest = await digestToReview(inspection);
  // A reviewer's verdict on this design stands, even a rejection.
  if (!again && (meets(inspection, "review") || reviewOf(plan).reviewed === digest)) return;
  const checks = bullets([
    ...conditionsOf(plan.verifiables).map((condition) => showCondition(condition)),
    ...commandControls(plan.settings),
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
