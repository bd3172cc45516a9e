import type { Answer } from "../agents/call.js";
import type { Clock } from "../exec/time.js";
import type { Matcher } from "../formats/paths.js";
import type { Agent, Agents } from "../plan/agent-name.js";
import type { Audit, AuditRequest } from "../scoring/audit/auditor.js";
import type { Comparison, ComparisonRequest } from "../scoring/comparison/comparer.js";
import type { Unreached } from "../scoring/reach/unreached.js";
import type { Failure, Measured } from "../scoring/run/validate.js";
import type { Entry } from "./ledger/entries.js";
import type { Status } from "./verdict.js";

// All that the night and the judge need of the world. `machine` has the real ones, and the tests have fakes.

/** Scores a commit. Two scorings with one seed draw the same inputs, if the scorer uses it. */
export type Measure = (commit: string, seed: number, seconds?: number) => Promise<Measured>;

/** Where a new commit goes. */
export interface Place {
  parent: string;
  ref: string;
  message: string;
}

/** Runs the plan's commands on commits. */
export interface Evaluator {
  /** Undefined when the commit passes, or the plan has no test. */
  test(commit: string, seconds?: number): Promise<Failure | undefined>;
  /** Present when the plan has a comparison. */
  compare?(request: ComparisonRequest): Promise<Comparison>;
  /** Undefined when no changed file is in a language that can be watched. */
  unreached(commit: string): Promise<Unreached[] | undefined>;
  /** Makes the change of one commit again on another, and keeps it under `ref`. Text is the reason why it cannot. */
  replay(commit: string, where: Place): Promise<{ commit: string; tree: string } | string>;
  /** Makes a commit of a patch file, which lasts only as long as this scorer. Text is the reason why it cannot. */
  apply(patch: string, parent: string): Promise<{ commit: string } | string>;
  /** Keeps under `ref`, in place of a commit, one that lacks these files. */
  shed(commit: string, paths: readonly string[], where: Place): Promise<string>;
  measure: Measure;
  /** The same, with the audit's observer loaded. The audit of that commit then needs no run of its own. */
  measureObserved: Measure;
  /** Present when the plan has a held-out scorer. */
  measureHeldOut?: Measure;
  audit(request: AuditRequest): Promise<Audit>;
  /** Runs the scorer and the test on the base, and matches the files that they wrote. */
  learnWrites(): Promise<Matcher>;
}

export type PlanCommand = "scorer" | "test" | "compare" | "holdout";

/** What went wrong while an evaluator was lent, whoever was at fault. */
export interface Trouble {
  failed: Set<PlanCommand>;
  /** The machine got in the way of a run that cannot be made again by itself: a test, or one that was observed. */
  disturbed: boolean;
}

/** A workspace in which only the plan's commands run. */
export interface Scorer<Lent extends Evaluator = Evaluator> {
  /** Nobody else gets the evaluator until the work is done. */
  lend<T>(work: (evaluator: Lent) => Promise<T>): Promise<Trouble & { result: T }>;
  /** Removes the workspace once it is free. The next loan makes a new one. */
  close(): Promise<unknown>;
}

/** What a change would probably come to as an attempt. */
export interface Outlook {
  status: Status;
  reason: string;
  score?: number;
  detail?: string;
}

export interface TryOut {
  /** Gets the change as a patch file. */
  judge(patch: string): Promise<Outlook>;
  scorersWrites(): Promise<Matcher>;
}

export interface Task {
  n: number;
  prompt: string;
  seconds: number;
  /** Answers the worker's `holdshort try`. */
  tryOut?: TryOut;
  /** Earlier attempts, by number, for a worker to read. */
  earlier?: ReadonlyMap<number, string>;
  /** The most that the call may cost, where its host takes a cap. */
  dollars?: number;
  /** Gets a way to ask what the agent last said. */
  onStart?(lastWords: () => string): void;
}

/** What a worker left behind. */
export interface Saved {
  /** Absent when it changed nothing that it may. */
  commit?: string;
  tree?: string;
  /** New files outside `editable`. They are never committed, so they reach neither a score nor the owner's `.git`. */
  dropped: string[];
  /** New source files in `editable` that git ignores. They are not committed either. */
  ignored?: string[];
  /** New files that are too large to keep for an attempt that loses. */
  large?: string[];
  /** Why the whole change is not allowed, if it is not. */
  offence?: string;
}

/** A workspace for the agents that make changes. */
export interface Worker {
  agents: Agents;
  /** Sets a fresh agent on a clean copy of a commit. Its changes are left in the workspace. */
  work(agent: Agent, commit: string, task: Task): Promise<Answer>;
  /** Where a commit's time goes, a line for each place. Empty unless the plan times a named function. */
  profile(commit: string): Promise<string[]>;
  hasEdits(): Promise<boolean>;
  /** Commits those changes under `ref`, less what the scorer itself writes. */
  save(where: Place, scorersWrites: () => Promise<Matcher>): Promise<Saved>;
  close(): Promise<unknown>;
}

export interface Skeptic {
  agents: Agents;
  /** Asks a fresh agent, in an empty folder. */
  vote(agent: Agent, seat: number, task: Task, signal?: AbortSignal): Promise<Answer>;
}

export interface Ports {
  clock: Clock;
  ledger: { readonly entries: readonly Entry[]; append(entry: Entry): void };
  /** `queueSeconds` is how long a launcher's job may wait in its queue, from now. */
  newScorer(signal: AbortSignal, queueSeconds: () => number): Scorer;
  openWorker(signal: AbortSignal): Promise<Worker>;
  /** Present when the plan asks for skeptics. */
  skeptic?: Skeptic;
  diff(from: string, to: string): Promise<string>;
  /** The owner's remarks as they are now, oldest first, and the plan's sections of constraints as they were signed. */
  ownersWords(): { guidance: string[]; constraints?: string };
  /** The watched data and outside scripts that no longer have these digests. */
  changedData(digests: Record<string, string>): string[];
  /** What changed in the owner's checkout since the last call, if a worker could have reached it. */
  changedCheckout(): Promise<string[]>;
  /** A folder that the night writes to, on a disk that has no room. */
  fullFolder(): string | undefined;
}
