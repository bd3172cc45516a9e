import { lstatSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { clip } from "../../core/wording.js";
import { showNumber } from "../../formats/number.js";
import { convert } from "../../formats/units.js";
import { holds } from "../../plan/comparison.js";
import type { Plan } from "../../plan/plan.js";
import { type Emptied, type Samples, samplesOf } from "../../plan/record.js";
import { conditionsOf } from "../../plan/verifiables.js";
import { brokenControls, readingOf } from "../run/controls.js";
import { comparable, type Score } from "../run/score.js";
import type { ScoringWorkspace } from "../run/scoring-workspace.js";

/** Empties every editable file. A command that does not notice is not running that code. */
export async function emptyCode(scoring: ScoringWorkspace): Promise<void> {
  for (const path of scoring.scorerSetup.editableFiles.map((name) => join(scoring.workspace.folder, name))) {
    const stat = lstatSync(path, { throwIfNoEntry: false });
    if (!stat || stat.isDirectory()) continue;
    // A link is replaced, never followed.
    rmSync(path);
    writeFileSync(path, "", { mode: stat.isFile() ? stat.mode : 0o644 });
  }
  // Empty code seldom builds, and that says nothing of whether a command runs what was built.
  await scoring.buildOrGoWithout();
}

/** What the baseline records of that run. */
export function emptiedOutcome(score: Score, samples: Record<string, Samples>, objective: string): Emptied {
  const printed = score.failure ? undefined : score.readings.get(objective);
  const isOtherUnit = printed && convert(printed.value, printed.unit, samples[objective]?.unit) === undefined;
  return {
    passed: !score.failure,
    reason: score.failure,
    otherUnit: isOtherUnit ? `${printed.value} ${printed.unit ?? ""}`.trim() : undefined,
    readings: score.failure ? {} : comparable(score, samples),
  };
}

/** The objective with the editable files emptied, if that run was valid: it passed, and broke no control. */
export function emptiedScore({ record, verifiables, objective }: Plan): number | undefined {
  if (!record?.emptied.passed) return undefined;
  // A control that the base breaks too is not one that emptying broke.
  const sound = conditionsOf(verifiables).filter(({ address, op, limit }) =>
    samplesOf(record, address)?.values.every((value) => holds(value, op, limit)),
  );
  const { readings } = record.emptied;
  return brokenControls(readings, sound).length > 0 ? undefined : readingOf(readings, objective.address ?? "");
}

/** What the emptied run showed, and what it did not. */
export function describeEmptied({ record, objective }: Plan, address = objective.address ?? ""): string {
  const value = record && readingOf(record.emptied.readings, address);
  if (value !== undefined) return `${address} = ${showNumber(value)}`;
  const what = record?.emptied.reason
    ? `the scorer ${clip(record.emptied.reason, 80).replace(/\.$/, "")}`
    : `${address} was unknown`;
  return `${what}. So it needs the code, though that does not show that the number moves with it.`;
}
