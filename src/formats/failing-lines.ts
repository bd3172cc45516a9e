import { clip, oneLine } from "../core/wording.js";
import { type Streams, terminalText } from "./terminal-output.js";

/** How test runners start the line that names a failed test. */
const NAMES_A_TEST = /^(?:--- FAIL:|FAIL(?:ED|URE)?\b[: ]+\S|ERROR:? \S|not ok\b|[✗✖×●] \S|test .* \.\.\. FAILED$)/;
/** Lines that say why, the more telling kind first. */
const SAYS_WHY = [
  /^(?:E {3}|\w*(?:Error|Exception)\b.*: |panic: |error(?:\[\w+\])?: |assertion\b)|\.go:\d+(?::\d+)?: /,
  /\b(?:error|fail(?:ed|ure|s)?|wrong|mismatch|expected)\b/i,
];
/** A total, or a wrapper's own complaint, tells no more than the exit code. */
const SAYS_NOTHING =
  /^(?:npm (?:error|ERR!)|make(?:\[\d+\])?: |at .*[:(]|FAIL(?:\t|$))|\b(?:0 (?:errors?|fail\w*)|(?:errors?|fail\w*)[:= ]+0)\b/;

/** From a failed command's output: the first failed test, and the first reason. */
export function failingLines({ stdout, stderr, timedOut }: Streams & { timedOut?: boolean }): string {
  const lines = [stdout, stderr]
    .flatMap((text) => terminalText(text.slice(-500_000)).split("\n"))
    .map((line) => line.slice(0, 400).trim())
    .filter((line) => line !== "" && !SAYS_NOTHING.test(line));
  const name = lines.find((line) => NAMES_A_TEST.test(line));
  const [why] = SAYS_WHY.slice(0, name ? 1 : 2).flatMap((pattern) => lines.find((line) => pattern.test(line)) ?? []);
  // If a command was cut off, its last line does not say why it failed.
  const said = name || why || timedOut ? [...new Set([name, why])] : lines.slice(-1);
  return said.flatMap((line) => (line ? clip(oneLine(line), 160) : [])).join("; ");
}
