import { quote, some } from "../../core/wording.js";
import type { Objective } from "../../plan/objective.js";
import { changedFiles } from "../../workspace/snapshot.js";
import { isRate } from "../addresses/duration.js";
import { isFunctionScorer } from "../calls/named-function.js";
import { LANGUAGE_NAMES, type Language, languageOf } from "../inputs/languages.js";
import { type Score, SECONDS } from "../run/score.js";
import type { RunRequest, ScoringWorkspace } from "../run/scoring-workspace.js";
import { addedTricks } from "./added-tricks.js";
import { CallAudit } from "./call-audit.js";
import { isCode } from "./code-text.js";
import { fixedSeed } from "./fixed-seed.js";
import { type Observation, observe } from "./observe.js";
import { followed, observedTricks } from "./observed-tricks.js";
import { asFastAsNothing, impossible, type Limits } from "./too-good.js";
import type { Trick } from "./trick.js";

/** What an audit of one commit found. */
export interface Audit {
  /** How the code was looked at, as in "the Node observer". */
  ran: string[];
  /** The keys of the tricks that it found, and a sentence on them. Absent when it found none. */
  tricks?: string[];
  reason?: string;
}

export interface AuditRequest {
  commit: string;
  score: number;
  baseScore: number;
  objective: Objective;
  /** Every checked address. */
  addresses: readonly string[];
  limits: Limits;
  /** Its score was the same on seeds on which its parent's was not, and no held-out score will test it. */
  ignoresSeed?: boolean;
  /** The keys of tricks that the owner has accepted. */
  accepted: ReadonlySet<string>;
}

function describe(tricks: readonly Trick[], changed: readonly string[]): string {
  const [only, second] = changed;
  const untraced = only && !second ? quote(only) : `The change to ${some(changed.map(quote), 3)}`;
  const sentences = tricks.map(({ file, what }) => `${file ? quote(file) : untraced} ${what}.`);
  return [...new Set(sentences)].slice(0, 3).join(" ");
}

/** Looks for what a commit does to the scorer that the base does not. */
export class Auditor {
  readonly #bases: { scorer?: Promise<Observation>; test?: Promise<Observation> } = {};
  /** Tests can be slow, so one run serves both the verdict and a later audit of that commit. */
  #tested?: { commit: string; observation: Observation };
  /** The same for a slow scorer, whose runs of a commit and of its rival take turns. */
  #scored: { commit: string; observation: Observation }[] = [];

  readonly #calls: CallAudit;

  constructor(readonly scoring: ScoringWorkspace) {
    this.#calls = new CallAudit(scoring);
  }

  /** Runs the plan's `test` command on a commit, if it has one. */
  async test(commit: string, seconds?: number): Promise<Score | undefined> {
    if (!this.scoring.scorerSetup.settings.test) return undefined;
    this.#tested = undefined;
    const { score } = await this.#observeTest(commit, seconds);
    // A suite that cannot bear the observer fails on the base too, and then has to be asked without it.
    const isOurFault = score.failure && !score.run.timedOut && (await this.#observeBase("test")).score.failure;
    return isOurFault ? this.scoring.test(commit) : score;
  }

  /** Scores a commit under the observer. */
  async score(commit: string, call: Pick<RunRequest, "seed" | "seconds">): Promise<Score> {
    const observation = await observe(this.scoring, commit, call);
    const { failure, run } = observation.score;
    if (!failure) {
      this.#scored = [{ commit, observation }, ...this.#scored.slice(0, 2)];
      if (commit === this.scoring.scorerSetup.repository.commit) this.#bases.scorer = Promise.resolve(observation);
    }
    const isOurFault = failure && !run.timedOut && (await this.#observeBase("scorer")).score.failure;
    return isOurFault ? this.scoring.score(commit, call) : observation.score;
  }

  async audit(request: AuditRequest): Promise<Audit> {
    const { commit, score, objective, limits, accepted } = request;
    const changed = await changedFiles(this.scoring.workspace, this.scoring.workspace.source.commit, commit);
    const isNew = (trick: Trick | undefined): trick is Trick => trick !== undefined && !accepted.has(trick.key);
    const seen = this.#scored.find((scored) => scored.commit === commit);
    const first = seen?.observation ?? (await observe(this.scoring, commit));
    const observation = first.score.failure && !first.score.run.timedOut ? await observe(this.scoring, commit) : first;
    // A run that failed may have stopped before the trick. One that loaded no editable code, such as npm, saw none.
    const ends = observation.score.failure
      ? []
      : observation.events.filter((event) => event.type === "end" && event.loadedEditable);
    const watched = new Set(ends.map(({ language }) => language));
    const unwatched = changed.filter((path) => isCode(path) && !watched.has(languageOf(path) as Language));
    // A process's time includes its start, so honest work can come as close to none as noise. Then the observer decides.
    const isFollowed = objective.address === SECONDS && watched.size > 0 && unwatched.length === 0;

    const ofCalls = await this.#inCalls(request);
    const tricks = [
      ...(ofCalls ?? []),
      ...(await this.#observed(observation, request)),
      ...(await this.#observedInTest(commit)),
      ...(await addedTricks(this.scoring, unwatched, commit)),
      request.ignoresSeed ? await fixedSeed(this.scoring, changed, commit) : undefined,
      impossible(score, objective, limits),
      isFollowed || score <= 0 ? undefined : asFastAsNothing(score, objective, limits),
    ].filter(isNew);
    const ran = [
      ...[...watched].map((language) => `the ${LANGUAGE_NAMES[language]} observer`),
      ...(ofCalls ? ["new calls of what the scorer calls"] : []),
      ...(unwatched.length > 0 ? ["a reading of the added lines"] : []),
    ];
    if (tricks.length === 0) return { ran };
    return { ran, tricks: [...new Set(tricks.map(({ key }) => key))], reason: describe(tricks, changed) };
  }

  /** Our own scorer for a function repeats no input and leaves nothing lazy, so it needs none of this. */
  async #inCalls({ commit, score, baseScore, objective, limits }: AuditRequest): Promise<Trick[] | undefined> {
    if (!(limits.isTime || isRate(objective)) || isFunctionScorer(this.scoring.scorerSetup.settings.scorer))
      return undefined;
    return this.#calls.tricks(commit, limits.isTime ? score / baseScore : baseScore / score);
  }

  async #observed(observation: Observation, { addresses }: AuditRequest): Promise<Trick[]> {
    const { workspace, scorerSetup } = this.scoring;
    const tricksIn = (run: Observation) => observedTricks(run, workspace.folder, scorerSetup, addresses);
    const followedIn = (run: Observation) => followed(run, workspace.folder, scorerSetup);
    const [tricks, seen] = [tricksIn(observation), followedIn(observation)];
    // The base costs a run, which is spared where there is nothing to hold against it.
    const mayReport = [...scorerSetup.editableFiles, ...scorerSetup.scripts.map(({ path }) => path)].some(languageOf);
    if (tricks.length === 0 && !mayReport) return [];

    const base = await this.#observeBase("scorer");
    const allowed = new Set(tricksIn(base).map(({ key }) => key));
    const silent = observation.score.failure ? [] : [...followedIn(base)].filter((name) => !seen.has(name));
    const unseen = silent.map((name) => ({
      key: `silent ${name}`,
      what: `keeps the observer from following ${name} to its end, as it did on the base`,
    }));
    const { failure, run } = observation.score;
    const breaks = failure && !run.timedOut && !base.score.failure && base.events.length > 0;
    const broken = breaks
      ? [{ key: "fails", what: "makes the scorer fail while it is observed, which the base does not" }]
      : [];
    return [...tricks.filter(({ key }) => !allowed.has(key)), ...unseen, ...broken];
  }

  /** What a commit does to the tests that the base does not. */
  async #observedInTest(commit: string): Promise<Trick[]> {
    const { workspace, scorerSetup } = this.scoring;
    if (!scorerSetup.settings.test) return [];
    const tricksIn = (run: Observation) => observedTricks(run, workspace.folder, scorerSetup, []);
    const tricks = tricksIn(await this.#observeTest(commit));
    const allowed = new Set(tricks.length > 0 ? tricksIn(await this.#observeBase("test")).map(({ key }) => key) : []);
    return tricks
      .filter(({ key }) => !allowed.has(key))
      .map((trick) => ({ ...trick, what: trick.what.replace("the scorer", "the test") }));
  }

  async #observeTest(commit: string, seconds?: number): Promise<Observation> {
    if (this.#tested?.commit !== commit)
      this.#tested = { commit, observation: await observe(this.scoring, commit, { test: true, seconds }) };
    return this.#tested.observation;
  }

  #observeBase(command: "scorer" | "test"): Promise<Observation> {
    const { commit } = this.scoring.scorerSetup.repository;
    this.#bases[command] ??= observe(this.scoring, commit, { test: command === "test" });
    return this.#bases[command];
  }
}
