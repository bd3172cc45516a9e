import { rmSync } from "node:fs";
import { join } from "node:path";
import type { Sandbox } from "../../exec/find-sandbox.js";
import { ProcessTag } from "../../exec/process-tag.js";
import { masked, maskedRun } from "../../exec/secrets.js";
import { watchReads } from "../../store/reads.js";
import { BuildOutputs } from "../../workspace/build-outputs.js";
import { Slot } from "../../workspace/slot.js";
import { changesIn } from "../../workspace/snapshot.js";
import { removeFolder } from "../../workspace/work-folder.js";
import { Workspace } from "../../workspace/workspace.js";
import { languageOf } from "../inputs/languages.js";
import type { ScorerSetup } from "../inputs/scorer-setup.js";
import { scorerPolicy } from "../sandbox/policies.js";
import { sandboxFor } from "../sandbox/sandbox.js";
import { requirePassed } from "./likely-cause.js";
import { linkHidden, linkShared, requireData } from "./owner-data.js";
import { type PrepareOptions, prepareIn, withoutPaths } from "./prepare.js";
import { type PrepareInputs, prepareKey } from "./prepare-inputs.js";
import { runScorer, type ScorerCall } from "./run-scorer.js";
import type { Score } from "./score.js";
import { toScore, toTestRun } from "./to-score.js";
import { type Preload, preloadEnvironment } from "./watcher.js";

export interface ScoringOptions extends PrepareOptions {
  /** An agent will work in it. */
  isWorkers?: boolean;
  /** How long a launcher's job may wait in its queue, from now. */
  queueSeconds?(): number;
  /** Called after every run. */
  onRun?(score: Score, call: RunRequest): void;
}

export interface RunRequest extends Pick<ScorerCall, "seconds" | "seed" | "heldOut" | "test" | "command" | "env"> {
  preload?: Preload;
  /** For a build, and for the base: a read-only mount would keep the file system from noting what is read. */
  isUnfrozen?: boolean;
}

/** A workspace with the plan's data linked and `prepare` run, ready to score one commit after another. */
export class ScoringWorkspace {
  /** The committed files that the base's build read. */
  builtFrom: ReadonlySet<string> = new Set();
  #used = false;
  /** The commit of the last reset, until it is built. */
  #unbuilt?: string;
  readonly #outputs: BuildOutputs;
  readonly #tag = new ProcessTag();

  private constructor(
    readonly scorerSetup: ScorerSetup,
    readonly workspace: Workspace,
    readonly options: ScoringOptions,
    /** Absent when commands run with no sandbox. */
    readonly sandbox: Sandbox | undefined,
    readonly slot: Slot<PrepareInputs> | undefined,
  ) {
    const { prefix } = scorerSetup.repository;
    const isSource = (path: string) => path.startsWith(prefix) && scorerSetup.isEditable(path.slice(prefix.length));
    this.#outputs = new BuildOutputs(workspace, isSource);
  }

  static async open(scorerSetup: ScorerSetup, options: ScoringOptions): Promise<ScoringWorkspace> {
    const { repository, settings } = scorerSetup;
    const sandbox = await sandboxFor(settings);
    requireData(scorerSetup, options.check);
    const slot = settings.prepare ? await Slot.take<PrepareInputs>(repository.top, prepareKey(scorerSetup)) : undefined;
    const workspace = await Workspace.create(repository, slot?.home).catch(async (thrown) => {
      await slot?.release(undefined);
      throw thrown;
    });
    const scoring = new ScoringWorkspace(scorerSetup, workspace, options, sandbox, slot);
    try {
      await linkShared(scorerSetup, workspace, options.isWorkers && !sandbox);
      if (slot) await prepareIn(scorerSetup, workspace, slot, options);
      if (settings.build && !options.isWorkers) await scoring.#buildBase();
      return scoring;
    } catch (thrown) {
      await scoring.close();
      throw thrown;
    }
  }

  /** Puts the workspace at a commit, clean. */
  async reset(commit = this.scorerSetup.repository.commit): Promise<void> {
    if (this.#used || commit !== this.scorerSetup.repository.commit) await this.workspace.reset(commit);
    this.#used = true;
    this.#unbuilt = commit;
  }

  async score(commit?: string, call: RunRequest = {}): Promise<Score> {
    await this.reset(commit);
    return this.run(call);
  }

  /** Runs the plan's `test` command on a commit. Undefined when the plan has none. */
  async test(commit?: string): Promise<Score | undefined> {
    return this.scorerSetup.settings.test ? this.score(commit, { test: true }) : undefined;
  }

  /** What makes Python and Node load this workspace's code, and a watcher if there is one. */
  environment(preload?: Preload): NodeJS.ProcessEnv {
    const { editableFiles, repository } = this.scorerSetup;
    const hasPython = editableFiles.some((path) => languageOf(path) === "python");
    return preloadEnvironment(preload, hasPython ? [repository.top, this.workspace.top] : undefined);
  }

  /** Ends what scorers have left running outside their process groups. Until then, a build daemon may stay warm. */
  endStrays(): void {
    this.#tag.endAll();
  }

  close(): Promise<void> {
    this.endStrays();
    return this.slot ? this.slot.release(this.workspace) : this.workspace.remove();
  }

  /** Scores the workspace as it is now. The first run after a reset builds it first. */
  async run(call: RunRequest = {}): Promise<Score> {
    const score = (await this.build()) ?? (await this.#start(call));
    this.options.onRun?.(score, call);
    return score;
  }

  /** Runs the plan's `build` command, or puts back what it made of this commit. It gives the run only if that failed. */
  async build(): Promise<Score | undefined> {
    const commit = this.#unbuilt;
    this.#unbuilt = undefined;
    if (!this.scorerSetup.settings.build || !commit) return undefined;
    if ((await changesIn(this.workspace)).length > 0) return this.#runBuild();
    return (await this.#outputs.restore(commit)) ? undefined : this.#outputs.record(commit, () => this.#runBuild());
  }

  /** Builds if it can. If not, commands run all the same, with nothing that a build would have made. */
  async buildOrGoWithout(): Promise<void> {
    if (await this.build()) this.#outputs.discard(this.scorerSetup.repository.commit);
  }

  async #runBuild(): Promise<Score | undefined> {
    const built = await this.#start({ command: this.scorerSetup.settings.build, isUnfrozen: true });
    return built.failure ? { ...built, isBuild: true } : undefined;
  }

  async #buildBase(): Promise<void> {
    const { paths, settings, repository } = this.scorerSetup;
    this.options.onProgress?.(`Running build: ${settings.build}`);
    this.#used = true;
    const wereRead = watchReads(paths.map((path) => join(this.workspace.folder, path)));
    await requirePassed(this, await this.#outputs.record(repository.commit, () => this.#runBuild()));
    const read = wereRead();
    this.builtFrom = new Set(paths.filter((_, at) => read[at]));
  }

  async #start(call: RunRequest): Promise<Score> {
    const { scorerSetup, workspace, sandbox } = this;
    const scratch = workspace.scratch();
    const links = call.heldOut ? await linkHidden(scorerSetup, workspace) : [];
    try {
      const run = await runScorer(scorerSetup.settings, {
        ...call,
        cwd: workspace.folder,
        scratch,
        shims: call.preload?.shims,
        env: { ...call.env, ...this.environment(call.preload), ...this.#tag.env },
        policy: sandbox && scorerPolicy(sandbox, scorerSetup, workspace, call),
        queueSeconds: this.options.queueSeconds?.(),
        signal: this.options.signal,
      });
      const read = (call.test || call.command ? toTestRun : toScore)(withoutPaths(run, workspace));
      // A password may be a word such as `postgres`, which could be part of an address. So the readings come first.
      return { ...read, run: maskedRun(read.run), failure: read.failure && masked(read.failure) };
    } finally {
      for (const link of links) rmSync(link, { recursive: true, force: true });
      await removeFolder(scratch);
    }
  }
}

export async function withScoringWorkspace<T>(
  scorerSetup: ScorerSetup,
  options: ScoringOptions,
  use: (scoring: ScoringWorkspace) => Promise<T>,
): Promise<T> {
  const scoring = await ScoringWorkspace.open(scorerSetup, options);
  try {
    return await use(scoring);
  } finally {
    await scoring.close();
  }
}
