import { sentence } from "../../core/wording.js";
import { blanksIn } from "../../formats/words.js";
import { whyNoAnswer } from "../../plan/answers.js";
import { asProse, withSection } from "../../plan/edit.js";
import { meets } from "../../wizard/requirements.js";
import type { AskPage } from "./interview.js";

/** What is there already, as the start of an answer. */
export const unlessBlank = (text: string): string | undefined =>
  text && blanksIn(text).length === 0 ? text : undefined;

/** A name such as `parse_ms` keeps its case. */
const asSentence = (answer: string) =>
  sentence(answer.trim().replace(/\?$/, "")).replace(/^\p{Ll}(?=\p{Ll}* )/u, (first) => first.toUpperCase());

/** One answer gives both the question and the goal. */
export const askFrame: AskPage = async (interview, inspection, again) => {
  const { facts } = inspection;
  const { plan } = facts;
  const hasQuestion = !again && meets(inspection, "question");
  const hasGoal = !again && meets(inspection, "goal");
  const answer = await interview.ask.text({
    ...interview.moment("aim").asked,
    initial: unlessBlank(plan.question) ?? unlessBlank(plan.goal),
    check: (words) => (whyNoAnswer(asProse(words), facts) ? "Say it in a sentence." : undefined),
  });
  await interview.write((text) => {
    const asked = hasQuestion ? text : withSection(text, "Question", asProse(answer));
    return hasGoal ? asked : withSection(asked, "Goal", asProse(asSentence(answer)));
  });
};
