import fc from "fast-check";
import { replaced } from "../support/sample.ts";

const swap = (from, to) => (text) => text.replace(from, to);
const FIELD = /\b(fails-if|discriminates|address|direction|bar|verdict|reviewed)::/gi;

/** Ways to type the same plan. Each works on what any of the earlier ones leaves. */
export const RESPELLINGS = {
  "sentences wrapped": swap(/ (the same rows|database|one query now)\b/g, "\n    $1"),
  "emphasis in prose": swap("leaves rows out", "**leaves** _rows_ out"),
  "curly quotes": swap("today's", "today’s"),
  "a hyphen for the dash": swap(/ — /g, " - "),
  "a synonym of min": swap(":: min", ":: Lower is better"),
  "the bar with an exponent": swap("bar:: 40", "bar:: 4.0E+1"),
  "code marks": (text) => text.replace("queries <= 40", "`$&`").replace(/(address:: )(\w+)/, "$1`$2`"),
  "a Unicode operator": swap(" <= 40", "≤40"),
  "an entity for the operator": swap("<= 40", "&lt;= 40"),
  "a Windows path": swap("editable: src/", "editable: .\\src\\"),
  "a YAML list": swap(/editable: (.*)/, "editable:\n\t- $1 # ours"),
  "quoted YAML": swap(/scorer: (sh.*)/, 'scorer:  "$1"'),
  "YAML keys in capitals": swap(/^(base|scorer):/gm, (key) => key.toUpperCase()),
  "no space after a YAML colon": swap("repo: .", "repo:."),
  "another tag for a control": swap("[outcome-neutral]", "[Control]"),
  "no space after a bullet": swap("- [ ] [", "-[ ] ["),
  "ticked boxes": swap(/\[ \]/g, "[x]"),
  "no boxes": swap(/\[[ x]\] /g, ""),
  "fields as continuation lines": swap(/^ {2}- (?=fails-if|discriminates)/gm, "      "),
  "fields after a blank line": swap(/^ +(- )?(?=discriminates)/gm, "\n        "),
  "fields indented with a tab": swap(/^ {2}- /gm, "\t- "),
  "fields beside their check": swap(/^ {2}- /gm, "- "),
  "fields without bullets": swap(/^- (?=address|direction|bar|verdict|reviewed)/gm, ""),
  "a comment inside a line": swap(/^(.*bar:: .*)$/m, "$1 <!-- bar:: 1 -->"),
  "a check commented out": swap("## Objective", "<!--\n- [ ] queries >= 5\n\n## Goal\n-->\n\n## Objective"),
  "an example in a fence": swap("## Baseline", "~~~md\n## Objective\n\n- direction:: max\n~~~\n\n## Baseline"),
  "a rule under a section": swap("\n\n## Verifiables", "\n\n***\n\n## Verifiables"),
  "keys in capitals": swap(FIELD, (key) => key.toUpperCase()),
  "bold keys": swap(FIELD, "**$1**::"),
  "one colon for two": swap(/::/g, ":"),
  "numbered lists": swap(/^- (?=.*(queries|wrong_rows).* [—-] )/gm, "1. "),
  "star bullets": swap(/^- (?=.*(verdict|reviewed))/gim, "* "),
  "a word processor's bullets": swap(/^- (?=.*(address|direction))/gim, "•\t"),
  "headings in lower case, with colons": swap(/^## (Goal|Null)$/gm, (line) => `${line.toLowerCase()}:`),
  "numbered, bold headings": swap("## Question", "## 1. **Question**"),
  "an underlined heading": swap("## Review\n", "Review\n------\n"),
  "deeper headings": swap(/^## /gm, "### "),
  "non-breaking spaces": swap(/(?<=^#+|^-|at most) /gm, "\u00a0"),
  "trailing spaces": swap(/$/gm, "  "),
  "blank lines on top": (text) => `\n\n${text}`,
  "no last line end": (text) => text.trimEnd(),
  CRLF: swap(/\n/g, "\r\n"),
  CR: swap(/\r?\n/g, "\r"),
};

const WINDOWS = { "—": "\x97", "’": "\x92" };

export const ENCODINGS = {
  "UTF-8 with a BOM": (text) => Buffer.from(`\ufeff${text}`),
  "UTF-16 LE": (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  "UTF-16 BE": (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
  "UTF-16 without a BOM": (text) => Buffer.from(text, "utf16le"),
  "Windows-1252": (text) => Buffer.from(replaced(text, [/[—’]/g, (mark) => WINDOWS[mark]]), "latin1"),
};

export const respell = (text, names) => names.reduce((now, name) => RESPELLINGS[name](now), text);
export const someRespellings = fc.subarray(Object.keys(RESPELLINGS));
