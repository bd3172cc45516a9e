import { isWithin, type Matcher } from "../formats/paths.js";
import type { BaselineRecord } from "../plan/record.js";
import { Auditor } from "../scoring/audit/auditor.js";
import { forOneRun } from "../scoring/controls.js";
import type { ScorerSetup } from "../scoring/scorer-setup.js";
import { type ScoringOptions, ScoringWorkspace } from "../scoring/scoring-workspace.js";
import { type Expectations, heldOutExpectations, type Measured, validateScore } from "../scoring/validate.js";
import { changesIn } from "../workspace/snapshot.js";
import type { Measure } from "./compare.js";

export interface LentScorer {
  measure(commit: string, seed: number, seconds?: number): Promise<Measured>;
  /** Present when the plan has a held-out scorer. */
  measureHeldOut?: Measure;
  auditor: Auditor;
  scoring: ScoringWorkspace;
}

/** A workspace in which only the scorer runs, on one commit at a time. */
export class ScorerQueue {
  #scoring?: Promise<ScoringWorkspace>;
  #queue: Promise<unknown> = Promise.resolve();
  #auditor?: Auditor;
  #writes?: Promise<Matcher>;

  constructor(
    readonly scorerSetup: ScorerSetup,
    readonly expected: Expectations & { record: BaselineRecord },
    readonly options: ScoringOptions,
  ) {}

  /** Lends the scorer, and lets nobody else use it meanwhile. */
  use<T>(work: (scorer: LentScorer) => Promise<T>): Promise<T> {
    return this.#inTurn((scoring) => {
      if (this.#auditor?.scoring !== scoring) this.#auditor = new Auditor(scoring);
      const { expected } = this;
      const alone = { ...expected, conditions: forOneRun(expected.conditions) };
      const measureHeldOut: Measure = async (commit, seed) =>
        validateScore(
          await scoring.score(commit, { seed, heldOut: true }),
          heldOutExpectations(expected.record, expected.conditions),
        );
      return work({
        measure: async (commit, seed, seconds) => validateScore(await scoring.score(commit, { seed, seconds }), alone),
        measureHeldOut: this.scorerSetup.settings.holdout ? measureHeldOut : undefined,
        auditor: this.#auditor,
        scoring,
      }).finally(() => scoring.endStrays());
    });
  }

  /**
   * Matches what the scorer and the test write, which a worker leaves behind by merely running them.
   * It is learnt from the base alone, so an attempt cannot widen it. Numbers in a name may differ, as times do.
   */
  writes(): Promise<Matcher> {
    this.#writes ??= this.#inTurn(async (scoring) => {
      await scoring.score();
      if (this.scorerSetup.settings.test) await scoring.run({ test: true });
      const shape = (path: string) => path.replace(/\d+/g, "0").replace(/\/$/, "");
      const written = await changesIn(scoring.workspace, "normal");
      return (path) =>
        written.some((change) => (change.added ? isWithin(shape(path), shape(change.path)) : path === change.path));
    });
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

  #inTurn<T>(work: (scoring: ScoringWorkspace) => Promise<T>): Promise<T> {
    const turn = this.#queue.then(async () => {
      this.#scoring ??= ScoringWorkspace.open(this.scorerSetup, this.options);
      return work(await this.#scoring);
    });
    this.#queue = turn.catch(() => {});
    return turn;
  }
}
