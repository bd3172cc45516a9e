import { printable } from "../../core/printable.js";
import { oneLine } from "../../core/wording.js";

/**
 * One line that a code host will not act on: it mentions nobody, closes no issue, credits no author and skips no build.
 * A commit message has no escapes, and a pull request's body may become one, so the marks themselves are broken up.
 */
export const inert = (text: string): string =>
  printable(oneLine(text))
    .replace(/(?<![a-z\d])@(?=\w)|[#!](?=\d)|\bGH-(?=\d)|:(?=\/\/)|\/(?:issues|pull|merge_requests)\/(?=\d)/gi, "$& ")
    .replace(/(-by|skip-checks) ?:/gi, "$1")
    .replace(/\[((?:skip|no)[ _-]\w+|\w+[ _-]skip)\]/gi, "($1)");
