import { error } from "../../core/diagnostic.js";
import { plain } from "../../formats/markdown/inline.js";
import { saysSomething, wordsOf } from "../../formats/words.js";
import type { Check } from "./check.js";
import { textPlace, under, whyNoAnswer } from "./plan-parts.js";

const MOST_WORDS = 25;
const FAMILIES = "capacity, chance, leakage, selection, normalization or instrumentation";
export const FAMILY = /(?<![a-z])(capacity|chance|leakage|selection|normali[sz]ation|instrumentation)(?![a-z])/gi;
const SECOND_SENTENCE = /(?<!\b(?:e\.g|i\.e|vs|etc|cf|approx))[.!?] +[A-ZÀ-ÞА-Я]|。\s*\S/;

/** Why a text is no null, as the rest of a sentence. */
export function nullFault(text: string): string | undefined {
  const words = wordsOf(text).length;
  // "Chance. The gain is luck." is a label and one sentence.
  const sentence = text.replace(/^[a-z]+\.\s/i, "");
  if (!text.match(FAMILY)) return "names no family of confound";
  if (!saysSomething(text.replace(FAMILY, ""))) return "names a family but does not say what would happen";
  if (words > MOST_WORDS) return `has ${words} words, and may have ${MOST_WORDS}`;
  return SECOND_SENTENCE.test(sentence) ? "is more than one sentence" : undefined;
}

export const nullCheck: Check = {
  id: "null",
  judge(facts) {
    const { plan } = facts;
    const why = whyNoAnswer(plan.null, facts) ?? nullFault(plain(plan.null));
    const fix = `${under(plan, "Null")} write one sentence of at most ${MOST_WORDS} words that starts with its family (${FAMILIES}), as in "Chance: the gain is one lucky run."`;
    return why ? [error(`The null ${why}.`, fix, textPlace(plan, "Null"))] : [];
  },
};
