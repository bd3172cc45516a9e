import { plain } from "./markdown/inline.js";

const BLANK = /<<(?![\s<>])[^<>\n]{1,80}(?<!\s)>>/g;
const UNSPACED = /[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]/;
const TOKEN = /^(tb[acd]|todo|fixme|wip|n\/a|na|none|nothing|placeholder|lorem|ipsum|foo|bar|baz|blah|asdf|x+)$/;
const PUT_OFF =
  /^(tb[acd]\b|todo\s*[:(-]|fixme\b|lorem ipsum|(to be (determined|decided|done|written|confirmed|filled in)|fill (this |me )?in|coming soon|see above|same as above|not (sure|applicable))( later| here| yet)?\W*$)/;

/** Each `<<blank>>` in the text. */
export const blanksIn = (text: string): string[] => text.match(BLANK) ?? [];

function wordsIn(shown: string): string[] {
  const text = shown.replace(BLANK, " ").toLowerCase();
  // The segmenter loads a dictionary, so it is used only for languages that put no spaces between words.
  if (UNSPACED.test(text)) {
    const segments = [...new Intl.Segmenter("und", { granularity: "word" }).segment(text)];
    return segments.filter((segment) => segment.isWordLike).map(({ segment }) => segment);
  }
  const trimmed = text
    .split(" ")
    .map((word) => word.replace(/^[!-/:-@[-`{-¿‐-⯿]+|(?<![!-/:-@[-`{-¿‐-⯿])[!-/:-@[-`{-¿‐-⯿]+$/g, ""));
  return trimmed.filter(Boolean);
}

/** The words of a text in any language, in lower case. Blanks are not words. */
export const wordsOf = (markdown: string): string[] => wordsIn(plain(markdown));

export const isToken = (word: string): boolean => TOKEN.test(word);

/** The words that say something: none if the text only puts the work off, and never a token such as TBD. */
export function realWords(text: string): string[] {
  const shown = plain(text);
  if (/^TODO\b/.test(shown) || PUT_OFF.test(shown.toLowerCase())) return [];
  return wordsIn(shown).filter((word) => !isToken(word));
}

/** Whether the text has two different real words. */
export const saysSomething = (text: string): boolean => new Set(realWords(text)).size >= 2;
