import { quote } from "../core/wording.js";
import { realWords, saysSomething, wordsOf } from "../formats/words.js";

/** Why a text is no answer, as the rest of a sentence. Undefined when it is one. */
export function whyNoAnswer(text: string, { templateText }: { templateText: readonly string[] }): string | undefined {
  const all = wordsOf(text).join(" ");
  if (all === "") return "is still blank";
  const real = realWords(text);
  const words = real.join(" ");
  // A quick look spares parsing every legend.
  const mayBe = (legend: string) => real.every((word) => !/^[a-z]+$/.test(word) || legend.toLowerCase().includes(word));
  const isLegend = (legend: string) =>
    wordsOf(legend).join(" ") === all || (words.length > 30 && realWords(legend).join(" ").includes(words));
  if (!saysSomething(text)) return `is only ${quote(text)}`;
  return templateText.filter(mayBe).some(isLegend) ? "is the wizard's own legend or example" : undefined;
}

export const MOST_NULL_WORDS = 25;
export const FAMILY = /(?<![a-z])(capacity|chance|leakage|selection|normali[sz]ation|instrumentation)(?![a-z])/gi;
const SECOND_SENTENCE = /(?<!\b(?:e\.g|i\.e|vs|etc|cf|approx))[.!?] +[A-ZÀ-ÞА-Я]|。\s*\S/;

/** Why a text is no null, as the rest of a sentence. */
export function whyNoNull(text: string): string | undefined {
  const words = wordsOf(text).length;
  // "Chance. The gain is luck." is a label and one sentence.
  const sentence = text.replace(/^[a-z]+\.\s/i, "");
  if (!text.match(FAMILY)) return "names no family of confound";
  if (!saysSomething(text.replace(FAMILY, ""))) return "names a family but does not say what would happen";
  if (words > MOST_NULL_WORDS) return `has ${words} words, and may have ${MOST_NULL_WORDS}`;
  return SECOND_SENTENCE.test(sentence) ? "is more than one sentence" : undefined;
}
