import { clip, oneLine } from "../core/wording.js";
import { type Streams, terminalText } from "./terminal-output.js";

/** How test runners start the line that names a failed test. */
const NAMES_A_TEST = /^(?:--- FAIL:|FAIL(?:ED|URE)?\b[: ]+\S|ERROR:? \S|not ok\b|[✗✖×●] \S|test .* \.\.\. FAILED$)/;
/** Lines that say why, the more telling kind first. */
const SAYS_WHY = [
  /^(?:E {3}|\w*(?:Error|Exception)\b.*: |panic: |error(?:\[\w+\])?: |assertion\b)|\.go:\d+(?::\d+)?: /,
  /\b(?:error|fail(?:ed|ure|s)?|wrong|mismatch|expected)\b/i,
];
const COMPILER_ERROR = /\berror(?:\[\w+\]| TS\d+)?: |\.go:\d+(?::\d+)?: |\bundefined reference\b/;
/** A total, or a wrapper's own complaint, tells no more than the exit code. */
const SAYS_NOTHING =
  /^(?:npm (?:error|ERR!)|make(?:\[\d+\])?: |at .*[:(]|FAIL(?:\t|$))|\b(?:0 (?:errors?|fail\w*)|(?:errors?|fail\w*)[:= ]+0)\b/;

const [EXCERPT_LINES, EXCERPT_CHARACTERS] = [30, 1500];
const OPENS_A_REPORT = /^(Traceback \(most recent|_{3,} \S.* _{3,}$|thread '.*' panicked)/;
/** The frames of Node itself and of libraries. */
const FOREIGN_FRAME = /^\s*(at |\S+ \()?.*(\bnode:|\/node_modules\/)/;

const linesOf = (text: string) =>
  terminalText(text.slice(-500_000))
    .split("\n")
    .map((line) => line.slice(0, 400));

/** The first failed test's report, or the first traceback. Undefined when the text shows no failure. */
export function failureExcerpt(text: string): string | undefined {
  const lines = linesOf(text).filter((line) => line.trim() !== "" && !FOREIGN_FRAME.test(line));
  const places = [OPENS_A_REPORT, NAMES_A_TEST, SAYS_WHY[0], COMPILER_ERROR].map((start) =>
    lines.findIndex((line) => start?.test(line.trim()) && !SAYS_NOTHING.test(line.trim())),
  );
  const from = places.find((at) => at >= 0);
  if (from === undefined) return undefined;
  // A traceback ends in its cause, so a long one loses its middle.
  const cause = lines.findIndex((line, at) => at >= from && SAYS_WHY[0]?.test(line));
  const shown =
    cause - from < EXCERPT_LINES
      ? lines.slice(from, from + EXCERPT_LINES)
      : [lines[from], "…", ...lines.slice(cause - EXCERPT_LINES / 2, cause + 3)];
  return clip(shown.map((line = "") => clip(line.trimEnd(), 160)).join("\n"), EXCERPT_CHARACTERS);
}

/** From a failed command's output: the first failed test, and the first reason. */
export function failingLines({ stdout, stderr, timedOut }: Streams & { timedOut?: boolean }): string {
  const lines = [stdout, stderr]
    .flatMap(linesOf)
    .map((line) => line.trim())
    .filter((line) => line !== "" && !SAYS_NOTHING.test(line));
  const name = lines.find((line) => NAMES_A_TEST.test(line));
  const [why] = SAYS_WHY.slice(0, name ? 1 : 2).flatMap((pattern) => lines.find((line) => pattern.test(line)) ?? []);
  // If a command was cut off, its last line does not say why it failed.
  const said = name || why || timedOut ? [...new Set([name, why])] : lines.slice(-1);
  return said.flatMap((line) => (line ? clip(oneLine(line), 160) : [])).join("; ");
}

/** A compiler's first error, with its place. */
export function firstError(run: Streams): string {
  const lines = [run.stderr, run.stdout].flatMap(linesOf).map((line) => line.trim());
  const at = lines.findIndex((line) => COMPILER_ERROR.test(line) && !SAYS_NOTHING.test(line));
  // Rust gives the place on the next line.
  const [, place] = /^--> (.*)/.exec(lines[at + 1] ?? "") ?? [];
  return at < 0 ? failingLines(run) : clip(`${place ? `${place}: ` : ""}${lines[at]}`, 240);
}
