import { blanksIn } from "../../formats/words.js";
import { asProse, withSection } from "../../plan/edit.js";
import { goal } from "../../wizard/checks/goal.js";
import { whyNoAnswer } from "../../wizard/checks/plan-parts.js";
import { question } from "../../wizard/checks/question.js";
import type { PageTalk } from "./interview.js";

/** What is there already, as the start of an answer. */
export const unlessBlank = (text: string): string | undefined =>
  text && blanksIn(text).length === 0 ? text : undefined;

/** One answer gives both the question and the goal. */
export const askFrame: PageTalk = async (interview, { facts, outcomeOf }, again) => {
  const { plan } = facts;
  const [hasQuestion, hasGoal] = [question, goal].map((check) => !again && outcomeOf(check).state === "proven");
  const answer = await interview.ask.text({
    ...interview.moment("aim").asked,
    initial: unlessBlank(plan.question) ?? unlessBlank(plan.goal),
    check: (words) => (whyNoAnswer(asProse(words), facts) ? "Say it in a sentence." : undefined),
  });
  await interview.write((text) => {
    const asked = hasQuestion ? text : withSection(text, "Question", asProse(answer));
    return hasGoal ? asked : withSection(asked, "Goal", asProse(`A change to the code achieves this: ${answer}`));
  });
};
