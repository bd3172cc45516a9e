import { wasDisturbed } from "../../exec/runner.js";
import type { BaselineRecord } from "../../plan/record.js";
import { Auditor } from "../../scoring/audit/auditor.js";
import { Comparer, type ComparisonRequest } from "../../scoring/comparison/comparer.js";
import type { ScorerSetup } from "../../scoring/inputs/scorer-setup.js";
import { findUnreached } from "../../scoring/reach/unreached.js";
import { forOneRun } from "../../scoring/run/controls.js";
import type { Score } from "../../scoring/run/score.js";
import { type RunRequest, type ScoringOptions, ScoringWorkspace } from "../../scoring/run/scoring-workspace.js";
import { type Expectations, failedTest, heldOutExpectations, validateScore } from "../../scoring/run/validate.js";
import { shedFiles } from "../../workspace/snapshot.js";
import { MOST_TRIES, Outage } from "../judge/recover.js";
import type { Evaluator, Measure, PlanCommand, Scorer, Trouble } from "../ports.js";
import { learnWrites } from "./changes.js";
import { withDetail } from "./failure-detail.js";
import { applyOn, replayOn } from "./replay.js";

/** An evaluator with its workspace, for a caller that makes its own commits there. */
export interface LentScorer extends Evaluator {
  scoring: ScoringWorkspace;
}

const noTrouble = (): Trouble => ({ failed: new Set(), disturbed: false });
const commandOf = ({ test, heldOut }: RunRequest): PlanCommand => (test ? "test" : heldOut ? "holdout" : "scorer");

/** A workspace in which only the plan's commands run, on one commit at a time. */
export class ScorerQueue implements Scorer<LentScorer> {
  #scoring?: Promise<ScoringWorkspace>;
  #queue: Promise<unknown> = Promise.resolve();
  /** They remember what they saw in one workspace. */
  #watchers?: { auditor: Auditor; comparer: Comparer };
  #trouble = noTrouble();

  constructor(
    readonly scorerSetup: ScorerSetup,
    readonly expected: Expectations & { record: BaselineRecord },
    readonly options: ScoringOptions,
  ) {}

  lend<T>(work: (evaluator: LentScorer) => Promise<T>): Promise<Trouble & { result: T }> {
    return this.use(async (evaluator) => ({ result: await work(evaluator), ...this.#trouble }));
  }

  use<T>(work: (evaluator: LentScorer) => Promise<T>): Promise<T> {
    const turn = this.#queue.then(async () => {
      const onRun = (score: Score, call: RunRequest) => this.#note(score, call);
      this.#scoring ??= ScoringWorkspace.open(this.scorerSetup, { ...this.options, onRun });
      const scoring = await this.#scoring;
      this.#trouble = noTrouble();
      return work(this.#evaluatorIn(scoring)).finally(() => scoring.endStrays());
    });
    this.#queue = turn.catch(() => {});
    return turn;
  }

  close(): Promise<unknown> {
    this.#queue = this.#queue.then(async () => {
      await (await this.#scoring?.catch(() => undefined))?.close();
      this.#scoring = undefined;
    });
    return this.#queue;
  }

  #evaluatorIn(scoring: ScoringWorkspace): LentScorer {
    if (this.#watchers?.auditor.scoring !== scoring)
      this.#watchers = { auditor: new Auditor(scoring), comparer: new Comparer(scoring) };
    const { auditor, comparer } = this.#watchers;
    const { record, conditions } = this.expected;
    const { settings, repository } = this.scorerSetup;
    const forOne = { record, conditions: forOneRun(conditions) };
    const measureHeldOut: Measure = (commit, seed) =>
      this.#measure(scoring, commit, { seed, heldOut: true }, heldOutExpectations(record, conditions));
    const compare = async (request: ComparisonRequest) => {
      const found = await comparer.compare(request);
      if (found.kind === "unknown") this.#trouble.failed.add("compare");
      return found;
    };
    return {
      scoring,
      compare: settings.compare ? compare : undefined,
      unreached: (commit) => findUnreached(scoring, commit, comparer.passed),
      replay: (commit, where) => replayOn(scoring, [commit], where),
      apply: (patch, parent) => applyOn(scoring, patch, parent),
      shed: (commit, paths, where) => shedFiles(scoring.workspace, commit, paths, where),
      async test(commit, seconds) {
        const unbuilt = settings.build ? await scoring.reset(commit).then(() => scoring.build()) : undefined;
        // Any other commit is tested under the observer, so that its audit needs no second run.
        const tested =
          unbuilt ?? (await (commit === repository.commit ? scoring.test() : auditor.test(commit, seconds)));
        return tested?.failure ? withDetail(scoring, tested, failedTest(tested)) : undefined;
      },
      measure: (commit, seed, seconds) => this.#measure(scoring, commit, { seed, seconds }, forOne),
      measureObserved: (commit, seed, seconds) => this.#measure(scoring, commit, { seed, seconds }, forOne, auditor),
      measureHeldOut: settings.holdout ? measureHeldOut : undefined,
      audit: (request) => auditor.audit(request),
      learnWrites: () => learnWrites(scoring),
    };
  }

  async #measure(
    scoring: ScoringWorkspace,
    commit: string,
    call: RunRequest,
    expected: Expectations,
    scorer: Pick<Auditor, "score"> = scoring,
  ) {
    let score = await scorer.score(commit, call);
    for (let runs = 1; runs < MOST_TRIES && wasDisturbed(score.run); runs++) score = await scorer.score(commit, call);
    const measured = validateScore(score, expected);
    if (!("status" in measured)) return measured;
    this.#trouble.failed.add(commandOf(call));
    return call.heldOut ? measured : withDetail(scoring, score, measured);
  }

  #note({ run, failure }: Score, call: RunRequest): void {
    if (!run.started && run.timedOut) throw new Outage("The launcher's job was still queued at the budget's end.");
    // A run with a seed is a measurement or a comparison, which may yet be made again.
    if (call.seed !== undefined) return;
    if (failure) this.#trouble.failed.add(commandOf(call));
    this.#trouble.disturbed ||= wasDisturbed(run);
  }
}
