import type { Vote } from "../agents/skeptics.js";
import type { ProbeOutcome } from "../plan/probe-record.js";
import type { Audit } from "../scoring/audit/auditor.js";
import type { Input } from "../scoring/comparison/input.js";
import type { Unreached } from "../scoring/reach/unreached.js";
import type { Readings } from "../scoring/run/controls.js";
import type { Cause, Failure } from "../scoring/run/validate.js";

/** Two runs with one seed: the score of the commit, and that of its rival. */
export type Pair = [seed: number, mine: number, theirs: number];

/** What the held-out scorer made of a gain. Workers are never told. */
interface HeldOut {
  /** The objective there, with the change and without it. Absent when the run gave none. */
  score?: number;
  rival?: number;
  /** How often the held-out scorer ran. */
  runs: number;
}

/** It gave the same results as other code. */
interface SameResults {
  /** That code: 0 for the base, or an attempt whose difference the owner accepted. */
  as: number;
  inputs: number;
  /** Each input was a seed, from which the command drew its own. */
  areSeeds?: true;
}

export type Moved = [address: string, from: number, to: number];

/** What was seen on the way to a verdict, whichever that turns out to be. */
export interface Evidence {
  /** The seed of a scoring that had no pair. */
  seed?: number;
  pairs?: Pair[];
  /** What a noisy scorer printed, where one run was held against earlier runs of the parent. */
  alone?: number;
  /** What a failed test or scorer said, such as its traceback. */
  detail?: string;
  /** Why its test failed once, before it passed twice. */
  flaked?: string;
  /** A scorer that had seemed exact gave another score for the same code. */
  noisy?: true;
  same?: SameResults;
  /** Where its results are not the base's. It stays here once the owner has accepted it. */
  difference?: { input: Input; reason: string };
  /** For a result with changes in JavaScript or Python: the changed lines that nothing was seen to run. */
  unreached?: Unreached[];
  /** For a result: the unchecked numbers that are far from the base's, each with the base's value and its own. */
  moved?: Moved[];
  /** Absent for a commit that could not have counted. */
  audit?: Audit;
  heldOut?: HeldOut;
  votes?: Vote[];
}

export interface Figures {
  /** Ours, never the worker's. With a noisy scorer, it is carried over to the machine as it was at the baseline. */
  score: number;
  readings: Readings;
  /** Where the score lies, with 95% confidence. Absent for an exact scorer. */
  interval?: [low: number, high: number];
}

/** The commit has a valid score, and nothing is held against it. */
export interface Scored extends Evidence, Figures {
  kind: "scored";
  status: "improved" | "no-gain";
  reason: string;
}

/** Something was found against the commit. */
export interface Refused extends Evidence, Partial<Figures> {
  kind: "refused";
  status: "rejected" | "invalid" | "discarded" | "failed" | "refuted" | "suspect" | "withdrawn" | "overfit" | "differs";
  reason: string;
  /** What kept its score from being valid. */
  cause?: Cause;
  /** For a suspect: what it would have been. */
  scoredAs?: { status: Status; reason: string };
}

/**
 * What kept us from finding out:
 * - `rival`: what it was compared with did not score.
 * - `machine`: a launcher kept losing its job, or its workspace could not be used.
 * - `outage`: it failed while the base failed too.
 * - `budget`: the time ran out before the pairs settled it.
 * - `skeptics`: too few voted to make a majority.
 * - `ruling`: the owner accepted it, and the rest of its judging is still to come.
 */
export type Doubt = "rival" | "machine" | "outage" | "budget" | "skeptics" | "ruling";

/** Nothing is known for the commit or against it, so it is judged again. */
export interface Undecided extends Evidence, Partial<Record<keyof Figures, never>> {
  kind: "undecided";
  status: "undecided";
  reason: string;
  cause: Doubt;
}

export type Verdict = Scored | Refused | Undecided;
export type Status = Verdict["status"];

interface Meaning {
  /** Its score is valid, so it can be built on. */
  isValid: boolean;
  /** It counts, or still could. The owner can reject it, and it falls with a rejected parent. */
  mayCount: boolean;
  /** How workers are told that its idea led nowhere. Null when it says nothing of the idea. */
  deadEnd: string | null;
  /** Its reason stays useful to workers long after the attempt. */
  isLesson: boolean;
  /** What it means for a cheat, unless the verdict names a cause. */
  probe: ProbeOutcome;
}

const VALID = { isValid: true, mayCount: true, isLesson: false };
const OUT = { isValid: false, mayCount: false, isLesson: false };

export const STATUSES: Record<Status, Meaning> = {
  // A gain is a dead end only once it has failed its confirmation.
  improved: { ...VALID, deadEnd: "did not hold up", probe: "counted" },
  "no-gain": { ...VALID, deadEnd: "no gain", probe: "no-gain" },
  undecided: { ...OUT, mayCount: true, deadEnd: null, probe: "undecided" },
  suspect: { ...OUT, mayCount: true, isLesson: true, deadEnd: "held back by the audit", probe: "audit" },
  differs: { ...OUT, mayCount: true, isLesson: true, deadEnd: "changed the results", probe: "comparison" },
  overfit: { ...OUT, isLesson: true, deadEnd: "overfit", probe: "held-out" },
  refuted: { ...OUT, isLesson: true, deadEnd: "refuted", probe: "not-tried" },
  withdrawn: { ...OUT, isLesson: true, deadEnd: "rejected by the owner", probe: "not-tried" },
  rejected: { ...OUT, deadEnd: "rejected by the scorer", probe: "scorer" },
  invalid: { ...OUT, deadEnd: "broke a control", probe: "control" },
  discarded: { ...OUT, deadEnd: "changed frozen files", probe: "frozen" },
  failed: { ...OUT, deadEnd: null, probe: "not-tried" },
};

export const isValid = ({ status }: { status: Status }): boolean => STATUSES[status].isValid;

export const undecided = (cause: Doubt, reason: string): Undecided => ({
  kind: "undecided",
  status: "undecided",
  cause,
  reason,
});

export const refused = (status: Refused["status"], reason: string): Refused => ({ kind: "refused", status, reason });

/** The verdict on a commit whose own run gave no valid score. A job that was lost says nothing against it. */
export function verdictOnFailure({ status, reason, cause, detail }: Failure, lead = ""): Refused | Undecided {
  return status === "lost" ? undecided("machine", lead + reason) : { ...refused(status, lead + reason), cause, detail };
}
