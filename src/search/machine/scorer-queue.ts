import { wasDisturbed } from "../../exec/disturbance.js";
import type { Matcher } from "../../formats/paths.js";
import type { BaselineRecord } from "../../plan/record.js";
import { Auditor } from "../../scoring/audit/auditor.js";
import type { ScorerSetup } from "../../scoring/inputs/scorer-setup.js";
import { forOneRun } from "../../scoring/run/controls.js";
import type { Score } from "../../scoring/run/score.js";
import { type RunRequest, type ScoringOptions, ScoringWorkspace } from "../../scoring/run/scoring-workspace.js";
import { type Expectations, heldOutExpectations, type Measured, validateScore } from "../../scoring/run/validate.js";
import type { Measure } from "../judge/compare.js";
import { learnWrites } from "./changes.js";

export type Command = "scorer" | "test" | "holdout";

/** What went wrong while the scorer was lent, for whatever reason. */
interface Trouble {
  failed: Set<Command>;
  /** The machine got in the way of a run that cannot be made again by itself: a test, or one that was observed. */
  disturbed: boolean;
}

export interface LentScorer {
  measure(commit: string, seed: number, seconds?: number): Promise<Measured>;
  /** Present when the plan has a held-out scorer. */
  measureHeldOut?: Measure;
  auditor: Auditor;
  scoring: ScoringWorkspace;
  trouble: Trouble;
}

/** A launcher's job waited for as long as it was allowed to. */
export class QueuedTooLong extends Error {}

/** A run that the machine disturbed is made this many times at most. */
const MOST_RUNS = 3;

const noTrouble = (): Trouble => ({ failed: new Set(), disturbed: false });
const commandOf = ({ test, heldOut }: RunRequest): Command => (test ? "test" : heldOut ? "holdout" : "scorer");

/** A workspace in which only the scorer runs, on one commit at a time. */
export class ScorerQueue {
  #scoring?: Promise<ScoringWorkspace>;
  #queue: Promise<unknown> = Promise.resolve();
  #auditor?: Auditor;
  #trouble = noTrouble();

  #writes?: Matcher;

  constructor(
    readonly scorerSetup: ScorerSetup,
    readonly expected: Expectations & { record: BaselineRecord },
    readonly options: ScoringOptions,
  ) {}

  /** Lends the scorer, and lets nobody else use it meanwhile. */
  use<T>(work: (scorer: LentScorer) => Promise<T>): Promise<T> {
    return this.#inTurn((scoring) => {
      if (this.#auditor?.scoring !== scoring) this.#auditor = new Auditor(scoring);
      this.#trouble = noTrouble();
      const { record, conditions } = this.expected;
      const alone = { record, conditions: forOneRun(conditions) };
      const measureHeldOut: Measure = (commit, seed) =>
        this.#measure(scoring, commit, { seed, heldOut: true }, heldOutExpectations(record, conditions));
      return work({
        measure: (commit, seed, seconds) => this.#measure(scoring, commit, { seed, seconds }, alone),
        measureHeldOut: this.scorerSetup.settings.holdout ? measureHeldOut : undefined,
        auditor: this.#auditor,
        scoring,
        trouble: this.#trouble,
      }).finally(() => scoring.endStrays());
    });
  }

  /** What the scorer and the test write, learnt once. `lender` may be one that waits out a breakdown. */
  async writes(lender: Pick<ScorerQueue, "use"> = this): Promise<Matcher> {
    this.#writes ??= await lender.use(({ scoring }) => learnWrites(scoring));
    return this.#writes;
  }

  /** Removes the workspace once it is free. A later use makes a new one. */
  close(): Promise<unknown> {
    this.#queue = this.#queue.then(async () => {
      await (await this.#scoring?.catch(() => undefined))?.close();
      this.#scoring = undefined;
    });
    return this.#queue;
  }

  async #measure(scoring: ScoringWorkspace, commit: string, call: RunRequest, expected: Expectations) {
    let score = await scoring.score(commit, call);
    for (let runs = 1; runs < MOST_RUNS && wasDisturbed(score.run); runs++) score = await scoring.score(commit, call);
    const measured = validateScore(score, expected);
    if ("status" in measured) this.#trouble.failed.add(commandOf(call));
    return measured;
  }

  #note({ run, failure }: Score, call: RunRequest): void {
    if (!run.started && run.timedOut)
      throw new QueuedTooLong("The launcher's job was still queued at the budget's end.");
    // A run with a seed is a measurement, which is judged once it has been made for the last time.
    if (call.seed !== undefined) return;
    if (failure) this.#trouble.failed.add(commandOf(call));
    this.#trouble.disturbed ||= wasDisturbed(run);
  }

  #inTurn<T>(work: (scoring: ScoringWorkspace) => Promise<T>): Promise<T> {
    const turn = this.#queue.then(async () => {
      const onRun = (score: Score, call: RunRequest) => this.#note(score, call);
      this.#scoring ??= ScoringWorkspace.open(this.scorerSetup, { ...this.options, onRun });
      return work(await this.#scoring);
    });
    this.#queue = turn.catch(() => {});
    return turn;
  }
}
