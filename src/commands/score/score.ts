import type { Caller } from "../../core/caller.js";
import { diagnoseAll, type Findings, findingsIn, type Problem, warning } from "../../core/diagnostic.js";
import { shellWord } from "../../core/format-command.js";
import type { Options } from "../../core/options.js";
import type { Result } from "../../core/result.js";
import { clip, oneLine, paragraphs, some } from "../../core/wording.js";
import { endOfOutput, terminalText } from "../../formats/terminal-output.js";
import { isToolForm } from "../../plan/record.js";
import { addressTable, shownAddresses } from "../../scoring/addresses/table.js";
import { listed } from "../../scoring/readers/reader.js";
import { unreadLines } from "../../scoring/readers/unread-lines.js";
import { explainFailure } from "../../scoring/run/likely-cause.js";
import { isBuiltIn, type Score, TOO_MANY } from "../../scoring/run/score.js";
import { withScoringWorkspace } from "../../scoring/run/scoring-workspace.js";
import { type Inspection, inspectReadable } from "../../wizard/inspect.js";
import { requireScorerSetup } from "../../wizard/requirements.js";
import { stepOf } from "../../wizard/templates.js";
import { withPlan } from "../shared/with-plan.js";

export interface ScoreData {
  readings: Record<string, number>;
  /** For each address that was printed and cannot be trusted, the reason. */
  unreadable: Record<string, string>;
  /** Lines that look like a result, and gave no address. */
  unread?: string[];
}

/** Tools that were seen to run and gave no number, each with what would make it give one. */
const SILENT_TOOLS: [sign: RegExp, fix: string][] = [
  [/^ok {2}\t\S+\t/m, "Go ran no benchmark. Name some: `go test -run '^$' -bench . -benchmem`."],
  [
    /^name,iterations,real_time,/m,
    "Google Benchmark's CSV is not read. Leave out `--benchmark_format`, or make it `json`.",
  ],
  [/^ ?BENCH +Summary/m, "Vitest gave no table, as happens when a benchmark throws. Run it yourself to see."],
];

const HOW_TO_PRINT =
  "Print lines such as `METRIC loss=0.52`, or one JSON object. If the result goes to a file, print that: `scorer: python eval.py && cat result.json`. To time the command itself, use `scorer.seconds`. The usual output of most benchmark tools, test runners and linters is read as it is.";

const remarks = (score: Score): Findings => [
  shownAddresses(score).map(
    ({ address, reading }) =>
      reading.warning &&
      warning(`For \`${address}\`, ${reading.warning}.`, "Print numbers with a point, for instance under `LC_ALL=C`."),
  ),
  score.run.truncated &&
    warning(
      "The scorer printed more than 8 MiB, and only the last 8 MiB were read.",
      "Print the result last, or send the log to stderr.",
    ),
  score.isCut && warning(TOO_MANY, "Print the result last, or send the log to stderr."),
  unreadNumbers(score),
  silentAtZero(score),
];

function unreadNumbers(score: Score): Findings {
  const { readings, unreadable, run } = score;
  const isEmpty =
    unreadable.size === 0 && [...readings].every(([address, { role }]) => isBuiltIn(address) || role === "aside");
  // Most logs on stderr hold numbers. So when stdout gave a score, only a known tool's report there gets a warning.
  const astray = [...score.onStderr()]
    .filter(([address, { form, role }]) => !readings.has(address) && role !== "aside" && (isEmpty || isToolForm(form)))
    .map(([address]) => address);
  if (astray.length > 0) {
    const message = `${isEmpty ? "No number was read: the" : "The"} scorer sent ${some(astray)} to stderr, and only stdout is read.`;
    return warning(message, "Print them to stdout, or end the command with `2>&1`.");
  }
  if (!isEmpty) return [];
  const end = endOfOutput(run);
  const text = terminalText(run.stdout);
  const fix = SILENT_TOOLS.find(([sign]) => sign.test(text))?.[1] ?? HOW_TO_PRINT;
  return warning(
    `No number was read from the scorer. ${end ? `Its output ended:\n${end}` : "It printed nothing."}`,
    fix,
  );
}

const MOST_UNREAD = 4;

function describeUnread(lines: readonly string[]): string | undefined {
  if (lines.length === 0) return undefined;
  const shown = lines.slice(-MOST_UNREAD).map((line) => `  ${clip(oneLine(line), 100)}`);
  const rest = lines.length > MOST_UNREAD ? [`  and ${lines.length - MOST_UNREAD} more, which --json lists`] : [];
  return ["Not read. If one of these is the result, print it as `name: number`:", ...shown, ...rest].join("\n");
}

/** These two print nothing once no fault is left, and silence is no score. */
const silentAtZero = (score: Score): Findings => [
  score.readings.get("eslint.problems")?.form === "linter" &&
    warning("ESLint prints nothing when it finds nothing, so a count of 0 could not be read.", "Add `--format json`."),
  score.readings.has("tsc.errors") &&
    !score.run.stdout.includes("Check time") &&
    warning(
      "tsc prints nothing when it finds nothing, so a count of 0 could not be read.",
      "Add `--extendedDiagnostics`.",
    ),
];

/** Scores the base once. */
export function scoreBase(inspection: Inspection, caller: Caller): Promise<{ score: Score; diagnostics: Problem[] }> {
  const scorerSetup = requireScorerSetup(inspection, "scoring");
  const line = inspection.facts?.plan.fields.get("scorer")?.line;
  return withScoringWorkspace(scorerSetup, { ...caller, check: "scorer", baseOnly: true }, async (scoring) => {
    caller.onProgress?.(`Scoring the base, ${scorerSetup.repository.commit.slice(0, 7)}, in a private workspace.`);
    const score = await scoring.score();
    const findings = findingsIn(score.failure ? await explainFailure(scoring, score) : remarks(score));
    const placed = findings.map((finding) => ({ ...finding, step: stepOf("harness"), line }));
    return { score, diagnostics: diagnoseAll("scorer", placed, inspection.file.path) };
  });
}

export const scoreData = ({ readings, unreadable }: Score): ScoreData => ({
  readings: Object.fromEntries(listed(readings).map(([address, { value }]) => [address, value])),
  unreadable: Object.fromEntries(unreadable),
});

/** Runs the scorer once on the base, and lists the addresses that it gave. */
export function score(options: Options = {}): Promise<Result<ScoreData>> {
  return withPlan("score", options, async (file) => {
    const inspection = await inspectReadable(file);
    const { score, diagnostics } = await scoreBase(inspection, options);
    if (score.failure)
      return { data: scoreData(score), diagnostics, next: file.formatCommand(`setup step ${stepOf("harness")}`) };
    const addresses = shownAddresses(score)
      .map(({ address }) => address)
      .join(",");
    const role = file.formatCommand(`setup role checks --addresses ${shellWord(addresses)}`);
    const unread = unreadLines(score.run.stdout, score);
    return {
      data: { ...scoreData(score), ...(unread.length > 0 && { unread }) },
      diagnostics,
      before: paragraphs(addressTable(score), describeUnread(unread)),
      after: `At step ${stepOf("checks")}, this prints the check writer's prompt:\n  ${role}`,
      next: file.formatCommand(`setup step ${inspection.verdict.current.step}`),
    };
  });
}
