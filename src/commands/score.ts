import type { Caller } from "../core/caller.js";
import type { Problem } from "../core/diagnostic.js";
import { diagnose, type Finding, warning } from "../core/diagnostic.js";
import { shellWord } from "../core/format-command.js";
import type { Options } from "../core/options.js";
import type { Result } from "../core/result.js";
import { columns } from "../core/table.js";
import { paragraphs, some } from "../core/wording.js";
import { endOfOutput } from "../formats/terminal-output.js";
import { explainFailure } from "../scoring/likely-cause.js";
import { readOutput } from "../scoring/read-output.js";
import { isBuiltIn, type Score } from "../scoring/score.js";
import { withScoringWorkspace } from "../scoring/scoring-workspace.js";
import { repo } from "../wizard/checks/repo.js";
import { scorer } from "../wizard/checks/scorer.js";
import { share } from "../wizard/checks/share.js";
import { type Inspection, inspectReadable, requireScorerSetup } from "../wizard/inspect.js";
import { withPlan } from "./with-plan.js";

export interface ScoreData {
  readings: Record<string, number>;
  /** For each address that was printed and cannot be trusted, the reason. */
  unreadable: Record<string, string>;
}

const SHOWN = 60;

function remarks({ readings, unreadable, run }: Score): Finding[] {
  const findings = [...readings]
    .slice(0, SHOWN)
    .flatMap(([address, reading]) =>
      reading.warning
        ? [
            warning(
              `For \`${address}\`, ${reading.warning}.`,
              "Print numbers with a point, for instance under `LC_ALL=C`.",
            ),
          ]
        : [],
    );
  if (run.truncated)
    findings.push(
      warning(
        "The scorer printed more than 8 MiB, and only the last 8 MiB were read.",
        "Print the result last, or send the log to stderr.",
      ),
    );
  if (unreadable.size > 0 || ![...readings.keys()].every(isBuiltIn)) return findings;
  const astray = [...readOutput(run.stderr).readings.keys()];
  if (astray.length > 0) {
    return [
      ...findings,
      warning(
        `No number was read: the scorer sent ${some(astray)} to stderr, and only stdout is read.`,
        "Print them to stdout, or end the command with `2>&1`.",
      ),
    ];
  }
  const end = endOfOutput(run);
  const fix =
    "Print lines such as `METRIC loss=0.52`, or one JSON object. If the result goes to a file, print that: `scorer: python eval.py && cat result.json`. To time the command itself, use `scorer.seconds`.";
  return [
    ...findings,
    warning(`No number was read from the scorer. ${end ? `Its output ended:\n${end}` : "It printed nothing."}`, fix),
  ];
}

/** Scores the base once. */
export function scoreBase(inspection: Inspection, caller: Caller): Promise<{ score: Score; diagnostics: Problem[] }> {
  const scorerSetup = requireScorerSetup(inspection, [repo, scorer, share]);
  const line = inspection.facts?.plan.fields.get("scorer")?.line;
  return withScoringWorkspace(scorerSetup, { ...caller, check: "scorer", baseOnly: true }, async (scoring) => {
    caller.onProgress?.(`Scoring the base, ${scorerSetup.repository.commit.slice(0, 7)}, in a private workspace.`);
    const score = await scoring.score();
    const findings = score.failure ? [await explainFailure(scoring, score)] : remarks(score);
    return {
      score,
      diagnostics: findings.map((finding) => diagnose("scorer", { ...finding, step: 3, line }, inspection.file.path)),
    };
  });
}

export const scoreData = ({ readings, unreadable }: Score): ScoreData => ({
  readings: Object.fromEntries([...readings].map(([address, { value }]) => [address, value])),
  unreadable: Object.fromEntries(unreadable),
});

function table({ readings, unreadable }: Score): string {
  const rows = [
    ...[...readings].map(([address, { value, unit }]) => [
      address,
      `${value} ${unit ?? ""}${isBuiltIn(address) ? " (built in)" : ""}`,
    ]),
    ...[...unreadable].map(([address, reason]) => [address, `unreadable: ${reason}`]),
  ];
  const rest = rows.length > SHOWN ? `\n  and ${rows.length - SHOWN} more, which --json lists` : "";
  return `Addresses on the base:\n${columns(rows.slice(0, SHOWN))}${rest}`;
}

/** Runs the scorer once on the base, and lists the addresses that it gave. */
export function score(options: Options = {}): Promise<Result<ScoreData>> {
  return withPlan("score", options, async (file) => {
    const inspection = await inspectReadable(file);
    const { score, diagnostics } = await scoreBase(inspection, options);
    if (score.failure) return { data: scoreData(score), diagnostics, next: file.formatCommand("setup step 3") };
    const addresses = [...score.readings.keys()].slice(0, SHOWN).join(",");
    const role = file.formatCommand(`setup role checks --addresses ${shellWord(addresses)}`);
    return {
      data: scoreData(score),
      diagnostics,
      before: table(score),
      after: paragraphs(`At step 4, this prints the check writer's prompt:\n  ${role}`),
      next: file.formatCommand(`setup step ${inspection.verdict.current.step}`),
    };
  });
}
