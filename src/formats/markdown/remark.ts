import type { Root } from "mdast";
import remarkParse from "remark-parse";
import { unified } from "unified";

// A plan has no links and no HTML: `[x]` is a box, and `<<name>>` is a blank.
const NEVER = ["autolink", "definition", "htmlText", "labelEnd", "labelStartImage", "labelStartLink"];
const BLOCKS = [
  "blockQuote",
  "codeFenced",
  "codeIndented",
  "headingAtx",
  "htmlFlow",
  "list",
  "setextUnderline",
  "thematicBreak",
];
const INLINE = ["attention", "characterEscape", "characterReference", "codeText", "hardBreakEscape"];

function parserWithout(constructs: string[]): (text: string) => Root {
  const extension = { disable: { null: [...NEVER, ...constructs] } };
  const processor = unified().use(remarkParse).data("micromarkExtensions", [extension]);
  return (text) => processor.parse(text);
}

// Blocks and inline marks are parsed apart, so that emphasis is parsed only where it is needed, and can be bounded.
export const parseBlockTree = parserWithout(INLINE);
export const parseInlineTree = parserWithout(BLOCKS);
export const parseWithoutEmphasis = parserWithout([...BLOCKS, "attention"]);
