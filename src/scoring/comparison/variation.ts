import { Dice } from "./dice.js";
import type { Literals } from "./literals.js";

/** `long` and `large` inputs can make code hang, so they are run apart from the `usual` ones. */
export type Reach = "usual" | "long" | "large";

const ASCII_MARKS = [..."!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"];
const SPACES = [..." \t\n\r\v\f\x1c\x85\xa0\u1680\u2003\u2028\u2029\u202f\u3000\u200b\ufeff", "\r\n", "  ", "\n\n"];
/** Among them are letters whose other case is longer, shorter or ASCII, and digits that are not ASCII. */
const OTHERS = [..."019aZ\x01\x1b\x7féÉßİıſ\u212aǅﬁΣς中٣²½×’“–", "e\u0301"];
const BEYOND_FIRST_PLANE = [..."😀𝒜𐐀𐐨"];
/** Words that a lookup table or a parser of numbers may mistake. */
const WORDS = ["__proto__", "constructor", "null", "true", "NaN", "inf", "-0", "1e3", "0x1F", "007", "1_000", ".5"];

/** What variation draws on: chance, the samples' own text, and the code's literals. */
export class Variation {
  readonly dice: Dice;
  reach: Reach = "usual";
  /** One of the marks that the samples hold. */
  readonly mark: () => string;
  readonly #character: () => string;
  readonly #words: (() => string)[];
  readonly #numbers: number[][];

  constructor(
    seed: number,
    /** Each is drawn from equally often, so the few literals of a diff are not lost among those of the whole code. */
    literals: readonly Literals[],
    /** Every string that the samples hold. */
    readonly texts: readonly string[],
  ) {
    this.dice = new Dice(seed);
    this.#character = this.dice.dealer([...ASCII_MARKS, ...SPACES, ...OTHERS, ...BEYOND_FIRST_PLANE, ...WORDS]);
    this.mark = this.dice.dealer([
      ...new Set([" ", ...texts.flatMap((text) => text.slice(0, 10_000).match(/[\p{P}\p{S}]/gu) ?? [])]),
    ]);
    this.#words = literals.flatMap(({ words }) => (words.length > 0 ? this.dice.dealer(words) : []));
    this.#numbers = [[0, 1, 2, 10, 255, 256, 1000], ...literals.map(({ numbers }) => numbers)].filter(
      ({ length }) => length > 0,
    );
  }

  /** A character or a word to put into a text. */
  piece(): string {
    const { dice } = this;
    const draw = dice.share();
    if (draw < 0.35 && this.#words.length > 0) return dice.pick(this.#words)();
    if (draw < 0.5) return dice.pick([...dice.pick(this.texts).slice(0, 200), " "]).replace(/\p{Cs}/u, " ");
    return this.#character();
  }

  /** A number at which code may take another branch, or one beside it. */
  edge(): number {
    return this.dice.pick(this.dice.pick(this.#numbers)) + this.dice.upTo(2) - 1;
  }

  /** How long to make something that is repeated. */
  length(longest: number): number {
    if (this.reach === "long") return this.dice.magnitude(longest / 100, longest);
    const edge = Math.round(this.edge());
    return edge > 1 && edge <= 300 && this.dice.chance(0.5) ? edge : this.dice.magnitude(2, 100);
  }
}
