import { error } from "../../core/diagnostic.js";
import { whyNoAnswer } from "../../plan/answers.js";
import { textPlace, under } from "../../plan/places.js";
import type { Check } from "./check.js";

export const goal: Check = {
  id: "goal",
  judge(facts) {
    const why = whyNoAnswer(facts.plan.goal, facts);
    const fix = `${under(facts.plan, "Goal")} write one claim that a result could refute.`;
    return why ? [error(`The goal ${why}.`, fix, textPlace(facts.plan, "Goal"))] : [];
  },
};
