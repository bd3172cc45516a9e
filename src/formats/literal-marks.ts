// Text that is put into a glob or a dotted key must not be read as part of its syntax. A backslash cannot say so, since
// it is a separator in a path and may be part of a key. So each such character is stood in for by one of the code
// points that Unicode keeps for a program's own use, until the syntax has been read.

const SYNTAX = '*?[]{}()!+@|,^$".';
const FIRST = 0xfdd0;
const MARKS = /[\ufdd0-\ufdef]/g;

/** Starts a text that stands for whatever is written that way, be it a string, a number or a boolean. */
export const UNTYPED = "\ufdef";

const marked = (text: string, kept: string) =>
  text.replace(/./g, (character) =>
    SYNTAX.includes(character) && character !== kept
      ? String.fromCharCode(FIRST + SYNTAX.indexOf(character))
      : character,
  );

export const literalInGlob = (text: string): string => marked(text, ".");
export const literalInKey = (text: string): string => marked(text, "");

/** The text as it was given. `spell` writes each character that was stood in for. */
export const unmarked = (text: string, spell = (character: string) => character): string =>
  text.replace(MARKS, (mark) => spell(SYNTAX.charAt(mark.charCodeAt(0) - FIRST)));
