import type { Score } from "../run/score.js";
import type { ScoringWorkspace } from "../run/scoring-workspace.js";
import { type Observation, observe } from "./observe.js";
import { observedTricks } from "./observed-tricks.js";
import type { Trick } from "./trick.js";

/** The plan's `test` command under the observer. Tests can be slow, so one run serves both the verdict and the audit. */
export class ObservedTests {
  #base?: Promise<Observation>;
  #last?: { commit: string; observation: Observation };

  constructor(readonly scoring: ScoringWorkspace) {}

  async run(commit: string, seconds?: number): Promise<Score | undefined> {
    if (!this.scoring.scorerSetup.settings.test) return undefined;
    const { score } = await this.#observe(commit, seconds);
    // A suite that cannot bear the observer fails on the base too, and then has to be asked without it.
    const isOurFault = score.failure && !score.run.timedOut && (await this.#observeBase()).score.failure;
    return isOurFault ? this.scoring.test(commit) : score;
  }

  /** What a commit does to the tests that the base does not. */
  async tricksOf(commit: string): Promise<Trick[]> {
    const { workspace, scorerSetup } = this.scoring;
    if (!scorerSetup.settings.test) return [];
    const tricksIn = (run: Observation) => observedTricks(run, workspace.folder, scorerSetup, []);
    const tricks = tricksIn(await this.#observe(commit));
    const allowed = new Set(tricks.length > 0 ? tricksIn(await this.#observeBase()).map(({ key }) => key) : []);
    return tricks
      .filter(({ key }) => !allowed.has(key))
      .map((trick) => ({ ...trick, what: trick.what.replace("the scorer", "the test") }));
  }

  async #observe(commit: string, seconds?: number): Promise<Observation> {
    if (this.#last?.commit !== commit)
      this.#last = { commit, observation: await observe(this.scoring, commit, { test: true, seconds }) };
    return this.#last.observation;
  }

  #observeBase(): Promise<Observation> {
    this.#base ??= observe(this.scoring, this.scoring.scorerSetup.repository.commit, { test: true });
    return this.#base;
  }
}
