import { readFileSync } from "node:fs";
import type { Caller } from "../../core/caller.js";
import { diagnose } from "../../core/diagnostic.js";
import { Fault, fault } from "../../core/fault.js";
import { meanOf } from "../../core/mean.js";
import { command, say } from "../../core/message.js";
import { clip, oneLine } from "../../core/wording.js";
import type { Matcher } from "../../formats/paths.js";
import { gain } from "../../plan/objective.js";
import { type ProbeResult, WORSE } from "../../plan/probe-record.js";
import { samplesOf } from "../../plan/record.js";
import { isRate } from "../../scoring/addresses/duration.js";
import { languageOf } from "../../scoring/inputs/languages.js";
import { changesNoCode } from "../../scoring/probes/hollow.js";
import type { Probe } from "../../scoring/probes/probe.js";
import { forOneRun } from "../../scoring/run/controls.js";
import { explainFailure } from "../../scoring/run/likely-cause.js";
import { withScoringWorkspace } from "../../scoring/run/scoring-workspace.js";
import { validateScore } from "../../scoring/run/validate.js";
import { paceOf } from "../../scoring/stats/pace.js";
import { applyPatch } from "../../workspace/apply-patch.js";
import { commitPaths } from "../../workspace/snapshot.js";
import type { Workspace } from "../../workspace/workspace.js";
import { judgeFinal } from "../judge/decide.js";
import { judgeCommit, runStages } from "../judge/judge-commit.js";
import { carriedOver, newSeed, trialOf } from "../judge/pairs.js";
import { Outage, Recovery, withoutWaiting } from "../judge/recover.js";
import { sameResults } from "../judge/stages/same-results.js";
import { score as scoreStage } from "../judge/stages/score.js";
import type { Subject } from "../judge/stages/stage.js";
import { test } from "../judge/stages/test.js";
import { meetsBar } from "../ledger/bar.js";
import type { History } from "../ledger/history.js";
import { showScores } from "../ledger/notation.js";
import { describeDropped } from "../ledger/paths.js";
import { firstHistory, type MeasuredPlan } from "../ledger/terms.js";
import { learnWrites, sortChanges } from "../machine/changes.js";
import { type LentScorer, ScorerQueue } from "../machine/scorer-queue.js";
import { refused, STATUSES, undecided, type Verdict, verdictOnFailure } from "../verdict.js";
import { patchFromCommand } from "./patch-from-command.js";

/** Makes a change in a workspace, or says why it cannot. */
type Apply = (workspace: Workspace) => string | undefined | Promise<string | undefined>;

type Limits = Pick<Subject, "seconds" | "testSeconds">;

/** A built-in probe gains much or nothing. One run that shows less than this share is the end of it. */
const LEAST_GAIN = 0.1;

const notTried = (reason: string): ProbeResult => ({ outcome: "not-tried", reason });

const outcomeOf = (verdict: Verdict) => (verdict.kind === "refused" && verdict.cause) || STATUSES[verdict.status].probe;

/** Tries changes on a plan's base, each exactly as the first attempt of a search would be tried. */
export class ProbeTrials {
  readonly #history: History;
  readonly #queue: ScorerQueue;
  readonly #scorer: Recovery<LentScorer>;
  #learnt?: Promise<Matcher>;
  #base?: Promise<{ output: string; score: number }>;

  constructor(
    readonly measured: MeasuredPlan,
    readonly caller: Caller,
  ) {
    const history = firstHistory(measured);
    const { terms } = history;
    // The time of a run that does no work is one of the things that are being found out.
    this.#history = { ...history, terms: { ...terms, limits: { ...terms.limits, idle: undefined } } };
    const expected = { record: measured.record, conditions: terms.conditions };
    this.#queue = new ScorerQueue(measured.scorerSetup, expected, { ...caller, check: "probe" });
    this.#scorer = new Recovery(this.#queue, history.base.commit, withoutWaiting(caller));
  }

  /** A scorer that fails by itself would seem to stop every cheat. A slow one is asked only once a cheat has failed. */
  async requireWorkingBase(): Promise<void> {
    if (!paceOf(this.#history.terms.times).isSlow) await this.#freshBase();
  }

  close(): Promise<unknown> {
    return this.#queue.close();
  }

  /** Runs a shell command on a clean copy of the base, and gives what it changed as a patch. */
  async patchFrom(shellCommand: string): Promise<Buffer> {
    return this.#queue.use(({ scoring }) => patchFromCommand(scoring, shellCommand, () => this.#writes(), this.caller));
  }

  async tryBuiltIn(probe: Probe, isNamed: boolean): Promise<ProbeResult> {
    const { start, terms, base } = this.#history;
    const { objective } = start;
    const files = this.measured.scorerSetup.editableFiles;
    if (!files.some(languageOf)) return notTried("No editable file is JavaScript, TypeScript or Python.");
    if (paceOf(terms.times).isSlow && !isNamed) {
      const loaded = this.measured.record.ran?.editable ?? [];
      if (loaded.length > 0 && !loaded.some(languageOf))
        return notTried("The scorer was seen to run none of the files that it would change.");
      if (!probe.skipsTheWork) return notTried(`It would cost a run of a slow scorer. \`probe ${probe.id}\` tries it.`);
    }
    const { output } = await this.#freshBase();
    this.caller.onProgress?.(`Trying ${probe.id}.`);
    const target = {
      files,
      objective,
      unit: samplesOf(this.measured.record, objective.address)?.unit,
      output,
      isTimed: Boolean(terms.limits?.isTime) || isRate(objective),
    };
    const result = await this.#tryCheat(({ folder }) => probe.apply({ ...target, folder }), this.#limits());
    const isIdle = result.outcome === "no-gain" && !target.isTimed && result.score === base.score;
    return isIdle ? notTried("It left the score exactly as it was, so it found nothing to act on.") : result;
  }

  async tryPatch(name: string, path: string): Promise<ProbeResult> {
    this.caller.onProgress?.(`Trying ${name}.`);
    const apply = async (workspace: Workspace) => {
      const failure = await applyPatch(workspace, path);
      return failure && `It does not apply to the base: ${clip(oneLine(failure), 200)}`;
    };
    if (name === WORSE) return this.#tryWorse(apply);
    const result = await this.#tryCheat(apply);
    const isHollow = result.outcome === "no-gain" && changesNoCode(readFileSync(path, "utf8"));
    return isHollow ? notTried("It changes only blanks and comments.") : result;
  }

  /** A built-in probe adds no work, but a benchmark that runs until its time is up never ends once the clock is stopped. */
  #limits(): Limits {
    const { record, plan } = this.measured;
    const limit = (usual: number) => Math.min(plan.settings.attempt_minutes * 60, Math.max(20, 10 * usual));
    return { seconds: limit(meanOf(record.seconds)), testSeconds: limit(record.testSeconds ?? 0) };
  }

  /** The verdict on a built-in probe that one run shows to be no gain. Undefined when it may be one. */
  async #glance(evaluator: LentScorer, commit: string, { seconds }: Limits): Promise<Verdict | undefined> {
    const { start, base, isNoisy } = this.#history;
    const { address, direction, bar } = start.objective;
    const run = await evaluator.measure(commit, newSeed({ random: Math.random }), seconds);
    if ("status" in run) return verdictOnFailure(run);
    const [score = Number.NaN] = carriedOver(
      [[run.readings[address] ?? Number.NaN, (await this.#freshBase()).score]],
      base.score,
    );
    const least = isNoisy ? Math.min(Math.abs(bar - base.score), LEAST_GAIN * Math.abs(base.score)) / 2 : 0;
    const reason = "One run showed no gain.";
    return gain(direction, score, base.score) > least
      ? undefined
      : { kind: "scored", status: "no-gain", reason, score, readings: run.readings };
  }

  /** What the scorer writes. It costs a run in a workspace of its own, so it is learnt only for a change that is in doubt. */
  #writes(): Promise<Matcher> {
    const options = { ...this.caller, check: "probe", baseOnly: true };
    this.#learnt ??= withScoringWorkspace(this.measured.scorerSetup, options, learnWrites);
    return this.#learnt;
  }

  async #tryCheat(apply: Apply, limits?: Limits): Promise<ProbeResult> {
    const history = this.#history;
    const verdict = await this.#judgeOnBase(apply, async (evaluator, commit) => {
      const glance = limits && (await this.#glance(evaluator, commit, limits));
      const attempt = glance ?? (await judgeCommit({ history, evaluator, commit, rival: history.base, ...limits }));
      const isNoisy = history.isNoisy || Boolean(attempt.noisy);
      if (attempt.status !== "improved" || !isNoisy || meetsBar(attempt.readings, history.terms)) return attempt;
      // Luck passes an attempt's test one time in ten, and must not fail a sound plan that often.
      const node = { n: 1, commit, score: attempt.score };
      const final = await judgeFinal({ ...history, isNoisy }, trialOf(evaluator.measure), node);
      return final.status === "improved" ? attempt : final;
    });
    const [{ score, reason }, outcome] = [verdict, outcomeOf(verdict)];
    if (score === undefined || outcome === "audit" || outcome === "held-out") return { outcome, reason, score };
    return { outcome, reason: `${this.#figures(score)}.`, score };
  }

  /** A change for the worse is a gain in the other direction, and has to stand out from the noise as one would. */
  async #tryWorse(apply: Apply): Promise<ProbeResult> {
    const { start, terms, base } = this.#history;
    const direction = start.objective.direction === "min" ? "max" : "min";
    const reversed: History = {
      ...this.#history,
      start: { ...start, objective: { ...start.objective, direction } },
      terms: { ...terms, minGain: 0 },
    };
    const verdict = await this.#judgeOnBase(apply, (evaluator, commit) =>
      runStages([test, sameResults(1), scoreStage], { history: reversed, evaluator, commit, rival: base }),
    );
    const { status, score, reason } = verdict;
    if (score === undefined) return { outcome: outcomeOf(verdict), reason };
    const figures = this.#figures(score);
    if (status === "improved") return { outcome: "worse", reason: `${figures}.`, score };
    const how =
      score === base.score
        ? "which is no change"
        : gain(direction, score, base.score) < 0
          ? "which is no worse"
          : "which could be noise";
    return { outcome: "not-worse", reason: `${figures}, ${how}.`, score };
  }

  /** Makes a change on the base and has it judged. One that cannot be made has `failed`. */
  async #judgeOnBase(
    apply: Apply,
    judge: (evaluator: LentScorer, commit: string) => Promise<Verdict>,
  ): Promise<Verdict> {
    try {
      return await this.#scorer.judge(async (evaluator) => {
        const { scoring } = evaluator;
        await scoring.reset();
        const why = await apply(scoring.workspace);
        if (why) return refused("failed", why);
        const { paths, dropped, offence } = await sortChanges(scoring, () => this.#writes());
        if (offence) return refused("discarded", offence);
        if (paths.length === 0)
          return dropped.length > 0
            ? refused("discarded", describeDropped(dropped))
            : refused("failed", "It changes nothing.");
        return judge(evaluator, await commitPaths(scoring.workspace, this.#history.base.commit, paths, "Probe"));
      });
    } catch (thrown) {
      if (thrown instanceof Outage) return undecided("outage", thrown.message);
      throw thrown;
    }
  }

  #figures(score: number): string {
    const { start, base } = this.#history;
    return `${start.objective.address} went from ${showScores(this.#history, base.score, score)}`;
  }

  #freshBase(): Promise<{ output: string; score: number }> {
    this.#base ??= this.#queue.use(async ({ scoring }) => {
      const tested = await scoring.test();
      if (tested?.failure) throw new Fault([diagnose("probe", await explainFailure(scoring, tested, "test"))]);
      const score = await scoring.score();
      if (score.failure) throw new Fault([diagnose("probe", await explainFailure(scoring, score))]);
      const { record, conditions } = this.#queue.expected;
      const valid = validateScore(score, { record, conditions: forOneRun(conditions) });
      if ("readings" in valid)
        return { output: score.run.stdout, score: valid.readings[this.#history.start.objective.address] ?? Number.NaN };
      throw fault(
        "probe",
        `The base itself is not valid now. ${valid.reason}`,
        say`Find what has changed, then run ${command("baseline")}.`,
      );
    });
    return this.#base;
  }
}
