import { howItWasLost, succeeded } from "../../exec/runner.js";
import { failingLines, firstError } from "../../formats/failing-lines.js";
import { endOfOutput } from "../../formats/terminal-output.js";
import { holds } from "../../plan/comparison.js";
import { type BaselineRecord, samplesOf } from "../../plan/record.js";
import { limitOver } from "../../plan/relative.js";
import { type Condition, heldOutAddress, printedAddress } from "../../plan/verifiables.js";
import { brokenControls, describeBroken, type Readings } from "./controls.js";
import { comparable, type Score, valueAt } from "./score.js";

/** Why a run gave no valid score. `lost`: its launcher lost the job. */
export interface Failure {
  status: "rejected" | "invalid" | "lost";
  reason: string;
  cause: Cause;
  /** More of what the command said, such as a traceback, for the next worker. */
  detail?: string;
}

/** One run of the scorer on a candidate: its checked numbers and all that the baseline recorded, or why it is not valid. */
export type Measured = { readings: Readings; recorded?: Readings } | Failure;

/** What kept a score from being valid. `scorer` is its own no. */
export type Cause = "control" | "scorer" | "no-score" | "crash";

const CRASH =
  /\b(Syntax|Reference|Type|Name|Indentation|Import|ModuleNotFound|Attribute|UnboundLocal)Error\b|ERR_MODULE_NOT_FOUND|Unexpected (token|identifier|end of input)|is not (defined|a function)|does not provide an export|\berror TS\d|:\d+:(\d+:)? (fatal )?error\b|undefined reference|[sS]yntax error|command not found|Segmentation fault/;

/** Whether the code did not even run. A scorer may catch that and pass it on as its own no. */
export const isCrash = ({ run, isBuild }: Score) =>
  isBuild || run.code === null || run.timedOut || !run.started || CRASH.test(endOfOutput(run));

/** What a scorer that failed said of it. Its readings are no complaint, and its own `passed` and `reason` are told already. */
function complaintOf({ run }: Score): string {
  const isTold = succeeded(run) || run.stdout.includes('"reason":');
  const readings = isTold ? /^(METRIC |\s*[{}[\]"]).*/gm : /^METRIC .*/gm;
  return failingLines({ ...run, stdout: run.stdout.replace(readings, "") });
}

/** Why a command that failed makes a candidate invalid. `said` is in its own words, and `cause` holds unless it crashed. */
function refusedBy(name: string, score: Score, said: string, cause: Cause): Failure {
  const [who, why] = score.isBuild ? ["build", firstError(score.run)] : [name, said];
  return {
    status: howItWasLost(score.run) ? "lost" : "rejected",
    reason: `The ${who} ${score.failure}${why ? ` (${why})` : ""}.`,
    cause: isCrash(score) ? "crash" : cause,
  };
}

export const failedTest = (tested: Score): Failure => refusedBy("test", tested, failingLines(tested.run), "control");

export interface Expectations {
  record?: Pick<BaselineRecord, "samples">;
  conditions: readonly Condition[];
}

/** Holds a score against the plan: it passed, each checked number is known in its recorded form, and each control holds. */
export function validateScore(score: Score, { record, conditions }: Expectations): Measured {
  if (score.failure) return refusedBy("scorer", score, complaintOf(score), "scorer");
  const readings: [string, number][] = [];
  for (const { address } of conditions.filter(({ heldOut }) => !heldOut)) {
    const value = valueAt(score, address, record && samplesOf(record, address));
    if (typeof value !== "number") return { status: "invalid", reason: value.unknown, cause: "no-score" };
    readings.push([address, value]);
  }
  const known = Object.fromEntries(readings);
  const [broken] = brokenControls(known, conditions);
  return broken
    ? { status: "invalid", reason: `${describeBroken(known, broken).replace(/^t/, "T")}.`, cause: "control" }
    : { readings: known, recorded: record && comparable(score, record.samples) };
}

/** The same for the held-out scorer. A control that the base itself breaks there, such as a count of cases, is left out. */
export function heldOutExpectations(record: BaselineRecord, conditions: readonly Condition[]): Expectations {
  const there = conditions.flatMap(({ heldOut, ...condition }) => {
    const address = heldOut ? printedAddress(condition.address) : condition.address;
    const samples = samplesOf(record, heldOutAddress(address));
    if (!samples) return [];
    const limit = condition.relative ? limitOver(condition.relative, samples.values) : condition.limit;
    const control = condition.control && samples.values.every((value) => holds(value, condition.op, limit));
    return { samples, condition: { ...condition, address, limit, control } };
  });
  return {
    record: { samples: Object.fromEntries(there.map(({ condition, samples }) => [condition.address, samples])) },
    conditions: there.map(({ condition }) => condition),
  };
}
