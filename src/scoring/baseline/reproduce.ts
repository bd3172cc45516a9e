import type { Caller } from "../../core/caller.js";
import { error, type Finding } from "../../core/diagnostic.js";
import { sameDigest } from "../../core/digest.js";
import { Fault } from "../../core/fault.js";
import { showNumber } from "../../formats/number.js";
import { type BaselineRecord, samplesOf } from "../../plan/record.js";
import type { Condition } from "../../plan/verifiables.js";
import { dataDigests, type ScorerSetup } from "../inputs/scorer-setup.js";
import { brokenControls, describeBroken, forOneRun } from "../run/controls.js";
import { explainFailure } from "../run/likely-cause.js";
import { comparable, valueAt } from "../run/score.js";
import { type ScoringWorkspace, withScoringWorkspace } from "../run/scoring-workspace.js";
import { isInInterval, spreadOf } from "../stats/noise.js";
import { machine } from "./measure.js";

const TRIES = 3;
const CHECK = "baseline-reproduces";

/** A fresh score that lay outside the interval, or what kept a run from giving a valid one. */
type Miss = { value: number } | { finding: Finding };

/** What scoring the base again showed. */
export interface Reproduction {
  /** The `share` and `watch` entries that differ from the record. */
  changedData: { entry: string; absent: boolean }[];
  /** Empty as soon as one score agrees. */
  misses: Miss[];
  sameMachine: boolean;
}

interface Expected {
  record: BaselineRecord;
  address: string;
  conditions: readonly Condition[];
}

async function tryOnce(scoring: ScoringWorkspace, expected: Expected): Promise<Miss | undefined> {
  const { record, address, conditions } = expected;
  const score = await scoring.score();
  if (score.failure) return { finding: await explainFailure(scoring, score) };
  const samples = samplesOf(record, address);
  const value = valueAt(score, address, samples);
  const fix = "Find what differs from when the base was measured, then measure it again.";
  if (typeof value !== "number") return { finding: error(value.unknown, fix) };
  scoring.options.onProgress?.(`Scored the base again: ${address} = ${showNumber(value)}.`);
  const readings = comparable(score, record.samples);
  const [broken] = brokenControls(readings, forOneRun(conditions));
  if (broken) return { finding: error(`On a fresh score of the base, ${describeBroken(readings, broken)}.`, fix) };
  return isInInterval(value, spreadOf(samples?.values ?? [])) ? undefined : { value };
}

async function missesOf(scoring: ScoringWorkspace, expected: Expected): Promise<Miss[]> {
  const tested = await scoring.test();
  if (tested?.failure) return [{ finding: await explainFailure(scoring, tested, "test") }];
  const misses: Miss[] = [];
  while (misses.length < TRIES) {
    const miss = await tryOnce(scoring, expected);
    if (!miss) return [];
    misses.push(miss);
  }
  return misses;
}

/** Scores the base until one score agrees with the record, three times at most. */
export async function reproduce(scorerSetup: ScorerSetup, expected: Expected, caller: Caller): Promise<Reproduction> {
  const changedData = Object.entries(dataDigests(scorerSetup))
    .filter(([entry, now]) => !sameDigest(now, expected.record.data[entry]))
    .map(([entry, now]) => ({ entry, absent: now === "absent" }));
  const known = { changedData, sameMachine: machine() === expected.record.machine };
  if (changedData.length > 0) return { ...known, misses: [] };
  try {
    const options = { ...caller, check: CHECK, baseOnly: true };
    const misses = await withScoringWorkspace(scorerSetup, options, (scoring) => missesOf(scoring, expected));
    return { ...known, misses };
  } catch (thrown) {
    const [finding] = thrown instanceof Fault ? thrown.diagnostics : [];
    if (finding?.check !== CHECK) throw thrown;
    return { ...known, misses: [{ finding }] };
  }
}
