import { type Line, numberLines, splitLines } from "../../formats/lines.js";
import { allBlocks, type Block } from "../../formats/markdown/blocks.js";
import { type MarkdownOptions, parseMarkdown } from "../../formats/markdown/parse-blocks.js";
import { requireWhole, splitFrontMatter } from "../../formats/markdown/structure.js";
import { isToken, realWords, wordsOf } from "../../formats/words.js";
import type { ProjectFile } from "./kind.js";

export const MIN_WORDS = 5;
/** This many words in a row that match the skeleton were copied from it. */
const RUN = 4;

const isProse = (path: string) => /(^|\/)[^./]+$|\.(md|mdx|markdown|txt|rst|adoc)$/i.test(path);

/** A file's blocks. In code, each line that is no comment stands as a paragraph. */
export function blocksOf({ path, text }: ProjectFile, options?: MarkdownOptions): Block[] {
  if (!isProse(path)) {
    const code = text.replace(/^\s*\/\*[\s\S]*?\*\/|<!--[\s\S]*?-->/gm, (comment) => comment.replace(/./g, " "));
    const lines = numberLines(code).filter((line) => !/^\s*(#|\/\/|--|;|$)/.test(line.text));
    return lines.map((line) => ({ kind: "paragraph", lines: [line], line: line.line, end: line.line }));
  }
  const lines = numberLines(text);
  const tomlHead = lines[0]?.text === "+++" ? lines.findIndex((line) => line.line > 1 && line.text === "+++") + 1 : 0;
  const blocks = parseMarkdown(splitFrontMatter(lines)?.body ?? lines.slice(tomlHead), options);
  const examples = blocks.filter(({ kind }) => kind === "fence");
  requireWhole(lines, blocks, examples);
  return blocks;
}

const runsOf = (words: readonly string[]) => words.slice(RUN - 1).map((_, at) => words.slice(at, at + RUN).join(" "));

const phraseCache = new WeakMap<readonly ProjectFile[], Set<string>>();

/** The skeleton's lines and runs of words, with its markers taken off and with its blanks taken out. */
function phrasesOf(skeleton: readonly ProjectFile[]): Set<string> {
  const readings = ({ text }: ProjectFile) => [text.replace(/<<|>>|<!--|-->/g, " "), text.replace(/<!--|-->/g, " ")];
  const phrases = (text: string) => {
    const lines = splitLines(text).map((line) => wordsOf(line.replace(/^\s*\d+[.)]\s/, "")));
    return [...lines.map((words) => words.join(" ")), ...runsOf(lines.flat())];
  };
  const known = phraseCache.get(skeleton) ?? new Set(skeleton.flatMap(readings).flatMap(phrases));
  phraseCache.set(skeleton, known);
  return known;
}

/** Lines that say nothing: a link definition, an HTML heading, a table's head, or a label with no real value. */
function isScaffolding(line: string, next = ""): boolean {
  const [, value] = /^[^:]{1,40}:(.+)$/.exec(line) ?? [];
  const isPutOff = value !== undefined && wordsOf(value).length > 0 && realWords(value).length === 0;
  return isPutOff || /^\[[^\]]+\]: (#|<>|https?:)|^<h[1-6]\b/i.test(line) || /^\|?(\s*:?-+:?\s*\|)+[\s:-]*$/.test(next);
}

function ownWords(lines: readonly Line[], phrases: ReadonlySet<string>): number {
  const texts = lines
    .filter((line, at) => !isScaffolding(line.text, lines[at + 1]?.text))
    .map(({ text }) => text.replace(/^\[[ xX]\] /, ""));
  if (realWords(texts.join(" ")).length === 0) return 0;
  const words = texts.map(wordsOf).flatMap((line) => {
    const isLaid = phrases.has(line.join(" "));
    return line.map((word) => ({ word, isLaid }));
  });
  const starts = runsOf(words.map(({ word }) => word)).map((run) => phrases.has(run));
  const own = words.filter(
    ({ isLaid }, at) => !isLaid && !starts.slice(Math.max(0, at - RUN + 1), at + 1).includes(true),
  );
  return own.filter(({ word }) => !isToken(word)).length;
}

/** How many words of these blocks are someone's work: not headings, comments, examples, tokens or the skeleton's. */
export function countRealWords(blocks: readonly Block[], skeleton: readonly ProjectFile[]): number {
  const phrases = phrasesOf(skeleton);
  return allBlocks(blocks).reduce(
    (sum, block) => sum + (block.kind === "paragraph" ? ownWords(block.lines, phrases) : 0),
    0,
  );
}

export const WHAT_COUNTS =
  "Headings, comments, fenced examples, tokens such as TBD and the skeleton's own text do not count.";
