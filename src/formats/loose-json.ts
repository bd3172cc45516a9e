import { NESTING_LIMIT } from "./nesting.js";

/** A scalar is kept as text. Members are a list, so that a key printed twice shows. */
export type Loose = { text: string; quoted: boolean } | { members: [key: string, value: Loose][]; isList: boolean };

export interface Found {
  value: Loose;
  start: number;
  end: number;
}

const SPACE = /\s*/y;
const BARE_KEY = /[\w$./-]+/y;
// A bare value, with its call or angle brackets: 1.5, NaN, np.float64(0.5), <object at 0x7f>.
const BARE_VALUE = /<[^<>\n]{0,500}>|[^\s,:()[\]{}"']+(?:\((?:[^()\n]|\([^()\n]{0,500}\)){0,500}\))?/y;
const WRAPPED_NUMBER =
  /^(?:\w+\.)*(?:float\d*|u?int\d*|bool_?|tensor|[aA]rray|Decimal)\('?([^,()'[\]]+?)\.?'?(?:,.*)?\)$/;
const CLOSERS: Record<string, string> = { "{": "}", "[": "]", "(": ")" };

/** JSON as programs really print it: with NaN, as a Python dict, or through `console.log`. No JSON library reads all three. */
class Scanner {
  at = 0;
  constructor(readonly text: string) {}

  #match(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text)?.[0];
    this.at += found?.length ?? 0;
    return found;
  }

  #take(character: string): boolean {
    this.#match(SPACE);
    const there = this.text[this.at] === character;
    if (there) this.at++;
    return there;
  }

  #string(): string | undefined {
    const mark = this.text[this.at];
    if (mark !== '"' && mark !== "'") return undefined;
    const start = ++this.at;
    for (; this.text[this.at] !== mark; this.at += this.text[this.at] === "\\" ? 2 : 1) {
      if (this.at >= this.text.length || this.text[this.at] === "\n") return undefined;
    }
    return this.text.slice(start, this.at++).replace(/\\(?:u([0-9a-f]{4})|(.))/gi, (_, code, other) => {
      return code ? String.fromCharCode(Number.parseInt(code, 16)) : /[nrt]/.test(other) ? " " : other;
    });
  }

  #members(opener: string, depth: number): Loose | undefined {
    const members: [string, Loose][] = [];
    const closer = CLOSERS[opener] ?? "";
    while (!this.#take(closer)) {
      const key = opener === "{" ? (this.#string() ?? this.#match(BARE_KEY)) : `${members.length}`;
      if (key === undefined || (opener === "{" && !this.#take(":"))) return undefined;
      const value = this.value(depth + 1);
      if (!value) return undefined;
      members.push([key, value]);
      if (!this.#take(",") && this.text[this.at] !== closer) return undefined;
    }
    return { members, isList: opener !== "{" };
  }

  value(depth = 0): Loose | undefined {
    this.#match(SPACE);
    const first = this.text[this.at] ?? "";
    if (first in CLOSERS) {
      this.at++;
      return depth < NESTING_LIMIT ? this.#members(first, depth) : undefined;
    }
    const quoted = first === '"' || first === "'";
    const text = quoted ? this.#string() : this.#match(BARE_VALUE)?.replace(WRAPPED_NUMBER, "$1");
    return text === undefined ? undefined : { text, quoted };
  }

  /** After a fault inside an object, skips the rest of it on that line: its inner objects are not results of their own. */
  skipBroken(start: number): void {
    let depth = 0;
    let at = start;
    for (; at < this.text.length && (at < this.at || this.text[at] !== "\n"); at++) {
      if (this.text[at] === "{") depth++;
      if (this.text[at] === "}" && --depth <= 0 && at >= this.at) break;
    }
    this.at = Math.max(at, start + 1);
  }
}

/** The objects among other text, and lists of objects that start a line. One pass, however broken the text. */
export function* findObjects(text: string): Generator<Found> {
  const scanner = new Scanner(text);
  const opening = /\{(?=\s{0,200}(?:["']|[\w$./-]{1,200}\s?:))|^\[(?=\s{0,200}\{)/gm;
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    scanner.at = match.index;
    const value = scanner.value();
    if (value) yield { value, start: match.index, end: scanner.at };
    // A fault at the start of a line means that the object was cut short, and this line is something new.
    else if (text[scanner.at - 1] !== "\n") scanner.skipBroken(match.index);
    opening.lastIndex = scanner.at;
  }
}

/** For text whose start was cut off: drops what is left of any object or list that was cut in two. */
export function withoutFragment(text: string): string {
  let [depth, lowest, from] = [0, 0, 0];
  let mark: string | undefined;
  const endsLine = /[ \t,;]{0,20}(\n|$)/y;
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === "\n") mark = undefined;
    else if (mark) {
      if (character === "\\" && text[at + 1] !== "\n") at++;
      else if (character === mark) mark = undefined;
    } else if (character === '"' || character === "'") mark = character;
    else if (character === "{" || character === "[") depth++;
    else if ((character === "}" || character === "]") && --depth < lowest) {
      lowest = depth;
      endsLine.lastIndex = at + 1;
      if (endsLine.test(text)) from = endsLine.lastIndex;
    }
  }
  return text.slice(from);
}
