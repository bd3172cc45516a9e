import { digest } from "../../core/digest.js";
import { pathOf } from "../../git/repository.js";
import type { Ran } from "../../plan/record.js";
import { isFunctionScorer } from "../calls/named-function.js";
import { Comparer } from "../comparison/comparer.js";
import { runInputs } from "../comparison/run-inputs.js";
import { judgeDigest, mayBeCode } from "../inputs/judge-digest.js";
import { contentMatcher } from "../inputs/scorer-setup.js";
import { requirePassed } from "../run/likely-cause.js";
import type { Score } from "../run/score.js";
import type { ScoringWorkspace } from "../run/scoring-workspace.js";
import { findForger } from "./forgery.js";
import { withLoads } from "./loads.js";
import { namingSkips, skippedIn } from "./skipped-tests.js";

const MOST_NAMED = 8;

const firstOf = (items: readonly string[]) => (items.length > 0 ? items.slice(0, MOST_NAMED) : undefined);

/** Makes the first run of each of the plan's commands on the base, and notes what it reads and does. */
export class WhatRan {
  /** The frozen files that any command read. */
  readonly read = new Set<string>();
  #byScorer: string[] = [];
  #scored?: Score;
  #fromCheckout: Ran["fromCheckout"];
  #skipped?: ReturnType<typeof skippedIn>;

  constructor(readonly scoring: ScoringWorkspace) {}

  /** Our own scorer and comparison load only the function's code, and judge in a process that loads none. */
  get isOwnScorer(): boolean {
    return isFunctionScorer(this.scoring.scorerSetup.settings.scorer);
  }

  async test(): Promise<Score> {
    const { scoring } = this;
    const { result } = await this.#watch("test", (call) => scoring.run({ ...call, test: true, env: namingSkips() }));
    await requirePassed(scoring, result, "test");
    this.#skipped = skippedIn(result.run);
    return result;
  }

  async compare(): Promise<void> {
    if (this.isOwnScorer) return;
    const comparer = new Comparer(this.scoring);
    await comparer.runFirst(async (inputs, seconds) => {
      const run = (call: object) => runInputs(this.scoring, inputs, { ...call, seconds, seed: 1 });
      return (await this.#watch("comparison", run)).result;
    }, 1);
  }

  async score(heldOut: boolean): Promise<Score> {
    if (this.isOwnScorer) return this.scoring.score(undefined, { heldOut });
    const { result, loaded } = await this.#watch("scorer", (call) => this.scoring.run({ ...call, heldOut }));
    this.#byScorer = [...new Set([...this.#byScorer, ...loaded])];
    this.#scored ??= result;
    return result;
  }

  async record(objective: string): Promise<Ran> {
    const { scorerSetup } = this.scoring;
    const { isEditable, editableFiles, tree } = scorerSetup;
    const code = this.#byScorer.filter(mayBeCode);
    // Where the file system notes no reads, any editable file may have been loaded.
    const suspects = this.#byScorer.length > 0 ? this.#byScorer.filter(isEditable) : editableFiles;
    const counts = contentMatcher(scorerSetup);
    return {
      judge: await judgeDigest(scorerSetup, this.#byScorer),
      read: digest(tree.filter((entry) => this.read.has(pathOf(entry)))),
      frozen: firstOf(code.filter((path) => this.read.has(path))) ?? [],
      editable: firstOf(code.filter(isEditable)) ?? [],
      prints: this.#scored && (await findForger(this.scoring, suspects, this.#scored, objective)),
      fromCheckout: this.#fromCheckout,
      uncounted: firstOf(code.filter((path) => this.read.has(path) && !counts(path))),
      skipped: this.#skipped?.count || undefined,
      ranNoTest: this.#skipped?.isAll || undefined,
      skippedTests: firstOf(this.#skipped?.names ?? []),
    };
  }

  async #watch<T>(who: string, run: Parameters<typeof withLoads<T>>[1]) {
    const { isEditable, isOurs } = this.scoring.scorerSetup;
    const watched = await withLoads(this.scoring, run);
    if (watched.foreign) this.#fromCheckout ??= { by: who, path: watched.foreign };
    for (const path of watched.loaded) if (!isEditable(path) && !isOurs(path)) this.read.add(path);
    return watched;
  }
}
