// Text that is put into a glob or a dotted key must not be read as syntax. A backslash cannot escape it: that is a
// separator in a path, and may be part of a key. So a reserved Unicode code point replaces each special character
// until the syntax has been read.

const SYNTAX = '*?[]{}()!+@|,^$".';
const FIRST = 0xfdd0;
const MARKS = /[\ufdd0-\ufdef]/g;

/** Marks a text that equals any string, number or boolean with the same spelling. */
export const UNTYPED = "\ufdef";

const marked = (text: string, kept: string) =>
  text.replace(/./g, (character) =>
    SYNTAX.includes(character) && character !== kept
      ? String.fromCharCode(FIRST + SYNTAX.indexOf(character))
      : character,
  );

export const literalInGlob = (text: string): string => marked(text, ".");
export const literalInKey = (text: string): string => marked(text, "");

/** The text as it was given. `spell` writes each character that was replaced. */
export const unmarked = (text: string, spell = (character: string) => character): string =>
  text.replace(MARKS, (mark) => spell(SYNTAX.charAt(mark.charCodeAt(0) - FIRST)));
