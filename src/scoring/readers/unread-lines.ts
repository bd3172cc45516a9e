import { terminalText } from "../../formats/terminal-output.js";
import { isToolForm } from "../../plan/record.js";
import type { Output } from "./read-output.js";
import { LONGEST_LINE } from "./value.js";

const MEASURED =
  /(?<![\w.,])(\d[\d,]*(?:\.\d+)?(?:e[-+]?\d+)?) ?(?:[nuµμm]?s|secs?|seconds|[kKMG]i?B|%|Hz|\w+\/(?:s|sec|op|iter))(?![\w/])/g;
/** What a tool says about its own running. */
const CHATTER =
  /^(ok\s|[✓❯#(]|Benchmarking|Duration|Time:|Finished|Iteration|L\d |Run on|test result|Found \d+ outliers|\d+ \(|change:|\d+\/\d+ |Workload|Overhead)| in [\d.]+ ?m?s\b/;
/** The newest lines are the likeliest to hold a result. */
const MOST_CHARACTERS = 200_000;

/** A number's first digits, which a change of unit leaves as they are. */
const digitsOf = (value: number) => Math.abs(value).toExponential(3).replace(/e.*/, "");

/** The lines of stdout that seem to give a result, and of whose numbers none was read or called unreadable. */
export function unreadLines(
  stdout: string,
  { readings, unreadable }: Pick<Output, "readings" | "unreadable">,
): string[] {
  const lines = terminalText(stdout.slice(-MOST_CHARACTERS))
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line.length < LONGEST_LINE && /\p{L}{3}/u.test(line) && line.search(MEASURED) >= 0);
  if (lines.length === 0) return [];
  const read = new Set<string>();
  let hasTool = false;
  for (const { value, form } of readings.values()) {
    read.add(digitsOf(value));
    hasTool ||= isToolForm(form);
  }
  const isRead = (line: string) =>
    (line.match(/\d[\d,]*(\.\d+)?(e[-+]?\d+)?/g) ?? []).some((text) =>
      read.has(digitsOf(Number(text.replaceAll(",", "")))),
    ) || unreadable.has(line.replace(/\s*[:=].*/, "").replaceAll(" ", "_"));
  return [...new Set(lines.filter((line) => !isRead(line) && !(hasTool && CHATTER.test(line))))];
}
