import { error } from "../../core/diagnostic.js";
import { whyNoAnswer } from "../../plan/answers.js";
import { textPlace, under } from "../../plan/places.js";
import type { Check } from "./check.js";

export const question: Check = {
  id: "question",
  judge(facts) {
    const why = whyNoAnswer(facts.plan.question, facts);
    const fix = `${under(facts.plan, "Question")} write what the owner wants to find out, in a sentence.`;
    return why ? [error(`The question ${why}.`, fix, textPlace(facts.plan, "Question"))] : [];
  },
};
