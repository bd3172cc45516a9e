/** The words and numbers that code mentions. A branch is often taken only for one of them. */
export interface Literals {
  words: string[];
  numbers: number[];
}

/** A string or a pattern, in most languages. */
const QUOTED = /(["'`/])((?:\\.|(?!\1)[^\\\n]){1,200})\1/g;
const NUMBER = /(?<![\w.])(?:0x[\da-f]+|\d+(?:\.\d+)?(?:e-?\d+)?)/gi;
const ESCAPE = /\\(?:x([\da-f]{2})|u\{?([\da-f]{4,5})\}?|(.))/gi;
const CONTROLS: Record<string, string> = { n: "\n", r: "\r", t: "\t", f: "\f", v: "\v" };
const LONGEST_WORD = 40;

const unescaped = (text: string) =>
  text.replace(ESCAPE, (_, byte, code, other) =>
    other ? (CONTROLS[other] ?? other) : String.fromCodePoint(Number.parseInt(byte ?? code, 16)),
  );

/** A number may be a character's code, as in a fast path for ASCII. The edge is then at it, or beside it. */
const charactersNear = (number: number) =>
  Number.isInteger(number) && number > 8 && number < 0x10ffff
    ? [number - 1, number, number + 1].map((code) => String.fromCodePoint(code))
    : [];

/** NUL and half a surrogate pair are no text that a sample's type stands for. */
const isText = (word: string) => word !== "" && word.length <= LONGEST_WORD && !/[\0\p{Cs}]/u.test(word);

export function literalsIn(source: string): Literals {
  const quoted = [...source.matchAll(QUOTED)].map(([, , text = ""]) => unescaped(text));
  // A pattern is seldom a word itself, but its alternatives are.
  const parts = quoted.flatMap((text) => [...text.split(/[|()[\]^$*+?]/), ...(text.match(/\p{L}{2,}/gu) ?? [])]);
  const numbers = [...new Set((source.match(NUMBER) ?? []).map(Number))].filter(Number.isFinite);
  return { words: [...new Set([...quoted, ...parts, ...numbers.flatMap(charactersNear)])].filter(isText), numbers };
}
