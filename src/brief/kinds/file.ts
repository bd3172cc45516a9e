import { error } from "../../core/diagnostic.js";
import { count } from "../../core/wording.js";
import { blanksOf } from "../../formats/markdown/structure.js";
import type { FileKind } from "./kind.js";
import { blocksOf, countRealWords, MIN_WORDS, WHAT_COUNTS } from "./real-content.js";

export const file: FileKind<{ min_words?: number }> = {
  kind: "file",
  keys: { min_words: { type: "count" } },
  isBegun: (source, _, skeleton) => countRealWords(blocksOf(source), skeleton) > 0,
  judgeFile(source, { min_words = MIN_WORDS }, skeleton) {
    const blocks = blocksOf(source);
    const blanks = blanksOf(blocks).map(({ blank, line }) =>
      error(`The blank \`${blank}\` is still there.`, "Fill it in.", { line }),
    );
    const words = countRealWords(blocks, skeleton);
    if (blanks.length > 0 || words >= min_words) return blanks;
    return [
      error(
        `It has ${count(words, "word")} of real content, and needs ${min_words}.`,
        `Write what the page asks for. ${WHAT_COUNTS}`,
      ),
    ];
  },
};
