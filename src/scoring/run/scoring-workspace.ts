import { existsSync, mkdirSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Caller } from "../../core/caller.js";
import { fault } from "../../core/fault.js";
import { quote } from "../../core/wording.js";
import { plainRunner } from "../../exec/plain-runner.js";
import { ProcessTag } from "../../exec/process-tag.js";
import { howItEnded, type ShellRun, succeeded } from "../../exec/runner.js";
import { masked, maskedRun } from "../../exec/secrets.js";
import { isWithin, leadsOutside } from "../../formats/paths.js";
import { endOfOutput } from "../../formats/terminal-output.js";
import { untrackedPaths } from "../../git/repository.js";
import { isPresent, resolvePath } from "../../store/files.js";
import { removeFolder } from "../../workspace/work-folder.js";
import { Workspace } from "../../workspace/workspace.js";
import { isDependencyPath } from "../inputs/dependency-folders.js";
import { languageOf } from "../inputs/languages.js";
import type { ScorerSetup } from "../inputs/scorer-setup.js";
import { scorerPolicy } from "../sandbox/policies.js";
import { type Sandbox, sandboxFor } from "../sandbox/sandbox.js";
import { runScorer, type ScorerCall } from "./run-scorer.js";
import type { Score } from "./score.js";
import { toScore, toTestRun } from "./to-score.js";
import { type Preload, preloadEnvironment } from "./watcher.js";

/** `prepare` is not held to `attempt_minutes`, but a hang must end some time. */
const PREPARE_SECONDS = 6 * 3600;

export interface ScoringOptions extends Caller {
  /** The check under which a failure to set up is reported. */
  check: string;
  /** Only the base will be run, so what `prepare` made needs no backup. */
  baseOnly?: boolean;
  /** An agent will work in it. */
  isWorkers?: boolean;
  /** How long a launcher's job may wait in its queue, from now. */
  queueSeconds?(): number;
  /** Called after every run. */
  onRun?(score: Score, call: RunRequest): void;
}

export interface RunRequest extends Pick<ScorerCall, "seconds" | "seed" | "heldOut" | "test" | "command" | "env"> {
  preload?: Preload;
  /** Only for the base. A read-only mount would keep the file system from noting what is read. */
  isUnfrozen?: boolean;
}

/** A workspace with the plan's data linked and `prepare` run, ready to score one commit after another. */
export class ScoringWorkspace {
  #used = false;
  readonly #tag = new ProcessTag();

  private constructor(
    readonly scorerSetup: ScorerSetup,
    readonly workspace: Workspace,
    readonly options: ScoringOptions,
    /** Absent when commands run with no sandbox. */
    readonly sandbox: Sandbox | undefined,
  ) {}

  static async open(scorerSetup: ScorerSetup, options: ScoringOptions): Promise<ScoringWorkspace> {
    const sandbox = await sandboxFor(scorerSetup.settings);
    const scoring = new ScoringWorkspace(scorerSetup, await Workspace.create(scorerSetup.repository), options, sandbox);
    try {
      await scoring.#share();
      await scoring.#prepare();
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
    return this.workspace.remove();
  }

  /** Scores the workspace as it is now. */
  async run(call: RunRequest = {}): Promise<Score> {
    const { scorerSetup, workspace, sandbox } = this;
    const scratch = workspace.scratch();
    const links = call.heldOut ? await this.#linkHidden() : [];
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
      const read = (call.test || call.command ? toTestRun : toScore)(this.#withoutPaths(run));
      // A password may be a word such as `postgres`, which could be part of an address. So the readings come first.
      const score = { ...read, run: maskedRun(read.run), failure: read.failure && masked(read.failure) };
      this.options.onRun?.(score, call);
      return score;
    } finally {
      for (const link of links) rmSync(link, { recursive: true, force: true });
      await removeFolder(scratch);
    }
  }

  /** Links the hidden data in, and returns the links. Data outside `repo` is read where it lies. */
  async #linkHidden(): Promise<string[]> {
    const { repository, settings } = this.scorerSetup;
    const paths = await this.#absentParts(settings.hidden.filter((entry) => !leadsOutside(entry)));
    return paths.map((path) => {
      const link = join(this.workspace.folder, path);
      mkdirSync(dirname(link), { recursive: true });
      symlinkSync(join(repository.folder, path), link);
      return link;
    });
  }

  /** The entries that the workspace lacks. For a folder that is partly tracked, its untracked parts. */
  async #absentParts(entries: readonly string[]): Promise<string[]> {
    const isHere = (path: string) => isPresent(join(this.workspace.folder, path));
    const outermost = entries.filter((inner) => !entries.some((other) => other !== inner && isWithin(inner, other)));
    const parts: string[] = [];
    for (const entry of outermost) {
      const untracked = isHere(entry) && (await untrackedPaths(this.scorerSetup.repository.folder, [entry]));
      parts.push(...(untracked ? untracked.filter((path) => !isDependencyPath(path)) : [entry]));
    }
    return parts.filter((path) => !isHere(path));
  }

  /** Takes the workspace's path out of the output, since it differs each time and means nothing to the user. */
  #withoutPaths(run: ShellRun): ShellRun {
    const { folder, home } = this.workspace;
    const strip = (text: string) =>
      text.replaceAll(`${folder}/`, "./").replaceAll(folder, ".").replaceAll(home, "<workspace>");
    return { ...run, stdout: strip(run.stdout), stderr: strip(run.stderr) };
  }

  async #share(): Promise<void> {
    const { repository, settings } = this.scorerSetup;
    for (const field of ["share", "watch", "hidden"] as const) {
      const absent = settings[field].find((entry) => !existsSync(resolvePath(repository.folder, entry)));
      const fix = `Put the data there, or take the entry out of \`${field}\`. An entry is one file or folder, not a glob.`;
      if (absent) throw fault(this.options.check, `\`${field}\` names ${quote(absent)}, which does not exist.`, fix);
    }
    const isMirrored = this.options.isWorkers && !this.sandbox;
    for (const path of await this.#absentParts(settings.share)) this.workspace.link(path, isMirrored);
  }

  async #prepare(): Promise<void> {
    const { prepare } = this.scorerSetup.settings;
    if (!prepare) return;
    const { check, baseOnly, signal, onProgress } = this.options;
    onProgress?.(`Running prepare: ${prepare}`);
    const env = { HOLDSHORT_CHECKOUT: this.scorerSetup.repository.folder };
    const run = await plainRunner.run(prepare, { cwd: this.workspace.folder, env, seconds: PREPARE_SECONDS, signal });
    if (!succeeded(run)) {
      const message = `\`prepare\` ${howItEnded(run)}.\n${endOfOutput(this.#withoutPaths(run))}`.trim();
      throw fault(check, message, "Mend that command. It runs in a fresh clone, which holds only what is committed.");
    }
    await this.workspace.keepChanges();
    if (!baseOnly) await this.workspace.guardKept();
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
