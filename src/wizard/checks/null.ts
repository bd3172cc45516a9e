import { error } from "../../core/diagnostic.js";
import { plain } from "../../formats/markdown/inline.js";
import { MOST_NULL_WORDS, whyNoAnswer, whyNoNull } from "../../plan/answers.js";
import { textPlace, under } from "../../plan/places.js";
import type { Check } from "./check.js";

const FAMILIES = "capacity, chance, leakage, selection, normalization or instrumentation";
export const nullCheck: Check = {
  id: "null",
  judge(facts) {
    const { plan } = facts;
    const why = whyNoAnswer(plan.null, facts) ?? whyNoNull(plain(plan.null));
    const fix = `${under(plan, "Null")} write one sentence of at most ${MOST_NULL_WORDS} words that starts with its family (${FAMILIES}), as in "Chance: the gain is one lucky run."`;
    return why ? [error(`The null ${why}.`, fix, textPlace(plan, "Null"))] : [];
  },
};
