import type { Vote } from "../../agents/skeptics.js";
import type { Objective } from "../../plan/objective.js";
import type { ProbeOutcome } from "../../plan/probe-record.js";
import type { Condition } from "../../plan/verifiables.js";
import type { Audit } from "../../scoring/audit/auditor.js";
import type { Limits } from "../../scoring/audit/too-good.js";
import type { Readings } from "../../scoring/run/controls.js";
import type { Cause } from "../../scoring/run/validate.js";
import type { Times } from "../../scoring/stats/pace.js";
import type { Doubt, Evidence, Figures, Refused, Status } from "../verdict.js";

// The lines of `ledger.jsonl`. Users keep these files, so a member may be added but never changed.

export type Stop =
  | "bar-reached"
  | "budget"
  | "attempts"
  | "failing"
  | "tampered"
  | "interrupted"
  | "requested"
  | "stalled"
  | "signed-out"
  | "scorer-down"
  | "skeptics-down";

/** The first line: what all the attempts are measured against. */
export interface Start {
  type: "start";
  /** A digest of the objective, the checks and the baseline. With another, the ledger is not continued. */
  identity: string;
  commit: string;
  /** The attempts' commits are kept below this. */
  refs: string;
  objective: Objective;
  /** The base's repeats. */
  samples: number[];
  /** The base's repeats on the held-out scorer, if the plan has one. */
  heldOutSamples?: number[];
  /** The base's mean at each checked address. */
  readings: Readings;
  /** The standard deviation of the base's repeats at each recorded address. */
  deviations?: Readings;
  /** A digest of each `share` and `watch` entry, and of each outside script. */
  watched: Record<string, string>;
  /** The gains of the ledger that this one took the place of. */
  carried?: Replay[];
}

/** A change that has lost what it stood on, and is to be made again on what stands. */
export interface Replay {
  commit: string;
  /** What to call it, as in "attempt 2". */
  name: string;
  tried?: string;
  /** The commit that it was built on, where that gained nothing by itself, and so may be what it needs. */
  needs?: string;
}

/** A change that could not be made again. */
export interface Unapplied extends Pick<Replay, "commit" | "name"> {
  type: "unapplied";
  reason: string;
}

/** The signed terms, written each time that `run` starts or goes on. */
export interface Terms {
  type: "terms";
  goal: string;
  null: string;
  conditions: Condition[];
  /** What people call the objective, and its unit. */
  subject?: string;
  unit?: string;
  /** The units of the other recorded addresses, where they are known. */
  units?: Record<string, string>;
  /** The commands that measure it in a fresh clone, in order. */
  commands?: string[];
  /** The command that each attempt has to pass. */
  test?: string;
  /** The command whose output has to stay as it is. */
  compare?: string;
  rule: string;
  minGain: number;
  /** What decides how many runs a verdict may take. */
  times?: Times;
  skeptics?: number;
  overrides: string[];
  ceiling?: string;
  /** The wizard's warnings on what a result cannot show. */
  cautions?: string[];
  /** What no honest score can pass. */
  limits?: Limits;
  /** The probes, as they were signed. Absent when none were tried. */
  probes?: { name: string; outcome: ProbeOutcome; reason: string }[];
  /** What the sandbox enforced, in words. */
  sandbox?: string;
  /** The search goes on after the bar is reached. */
  pastBar?: boolean;
  /** The caps on what the agents may spend. */
  budgetUsd?: number;
  budgetTokens?: number;
  /** The search stops after this many attempts in a row with no gain. */
  stall?: number;
  /** This run starts no worker: `try --keep` brought its change. */
  byHand?: true;
  /** Each agent's role and name, and whether it was screened. */
  agents: string[];
}

export interface Begun {
  type: "begun";
  n: number;
  parent: number;
}

/** What one call of an agent cost, as its host says. The rehearsal is attempt 0. */
export interface Spend {
  type: "spend";
  n: number;
  role: "worker" | "skeptic";
  tokens?: number;
  costUsd?: number;
  seconds?: number;
  /** It was cut off, at its time limit or by an interruption, before it said. */
  unreported?: true;
}

/** What a worker made. */
export interface Change {
  n: number;
  /** The base is 0. */
  parent: number;
  commit: string;
  /** The commit's tree, by which the same code is known again. */
  tree?: string;
  /** The host that made it, with its model and effort. Absent for a command. */
  worker?: string;
  /** The worker's own line on what it changed. */
  tried?: string;
  /** Up to 20 new files outside `editable`, which were left out of the commit. */
  dropped?: string[];
  /** Likewise new source files that git ignores. */
  ignored?: string[];
  /** Large new files. They are taken out of the commit if it loses. */
  large?: string[];
  /** The limit at which the worker was cut off. What it had written was kept. */
  cutAt?: "time" | "money" | "host";
  /** What changed in the owner's checkout while its worker ran. */
  checkoutChanged?: string[];
  /** No worker made it: it is that change, made again. */
  replays?: Pick<Replay, "commit" | "name">;
}

/** A finished change, which is judged with no further worker. After an attempt's own line, it voids that verdict. */
export interface Unjudged extends Change {
  type: "unjudged";
}

/** One skeptic's word, written as it is given. So a hearing that is cut short gives the attempt no second chance. */
export interface CastVote {
  type: "vote";
  n: number;
  commit: string;
  seat: number;
  vote: Vote;
}

/** A change and its verdict. A later line for the same attempt replaces it. */
export interface Attempt
  extends Omit<Change, "commit">,
    Evidence,
    Partial<Omit<Figures, "interval">>,
    Pick<Refused, "scoredAs">,
    Pick<Spend, "tokens" | "costUsd"> {
  type: "attempt";
  status: Status;
  reason: string;
  cause?: Cause | Doubt;
  commit?: string;
  /** The earlier attempt that had the same code. This one was not scored. */
  repeats?: number;
}

/** Fresh runs of an attempt against the base. */
export interface Final
  extends Pick<Evidence, "pairs" | "noisy" | "heldOut" | "same" | "unreached" | "moved">,
    Partial<Figures> {
  type: "final";
  n: number;
  confirmed: boolean;
  reachesBar: boolean;
  reason: string;
  /** Why they settled nothing, if they did not. The next run tries again. */
  undecided?: Doubt;
}

/** The audit of an attempt that came to count only later. */
interface LateAudit {
  type: "audit";
  n: number;
  audit: Audit;
}

/** The owner's word on an attempt. The last one counts. */
export interface OwnerRuling {
  type: "accept" | "reject";
  n: number;
  by: string;
  why?: string;
}

export interface Stopped {
  type: "stop";
  stop: Stop;
  reason: string;
}

/** `spent` is the seconds of the budget that were used when the line was written. */
export type Entry = (
  | Start
  | Terms
  | Begun
  | Spend
  | Unjudged
  | CastVote
  | Attempt
  | Unapplied
  | LateAudit
  | Final
  | OwnerRuling
  | Stopped
) & {
  spent?: number;
};
