import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Caller } from "../core/caller.js";
import { fault } from "../core/fault.js";
import { quote } from "../core/wording.js";
import { plainRunner } from "../exec/plain-runner.js";
import { howItEnded, type ShellRun, succeeded } from "../exec/runner.js";
import { isWithin } from "../formats/paths.js";
import { endOfOutput } from "../formats/terminal-output.js";
import { untrackedPaths } from "../git/repository.js";
import { isPresent, resolvePath } from "../store/files.js";
import { removeFolder } from "../workspace/work-folder.js";
import { Workspace } from "../workspace/workspace.js";
import { isDependencyPath } from "./dependency-folders.js";
import { runScorer } from "./run-scorer.js";
import { type Score, toScore } from "./score.js";
import type { ScorerSetup } from "./scorer-setup.js";

/** `prepare` is not held to `attempt_minutes`, but a hang must end some time. */
const PREPARE_SECONDS = 6 * 3600;

export interface ScoringOptions extends Caller {
  /** The check under which a failure to set up is reported. */
  check: string;
  /** It only takes a look at the base, so what `prepare` made need not be guarded against what runs. */
  baseOnly?: boolean;
}

/** A workspace with the plan's data linked and `prepare` run, ready to score one commit after another. */
export class ScoringWorkspace {
  #used = false;

  private constructor(
    readonly scorerSetup: ScorerSetup,
    readonly workspace: Workspace,
    readonly options: ScoringOptions,
  ) {}

  static async open(scorerSetup: ScorerSetup, options: ScoringOptions): Promise<ScoringWorkspace> {
    const scoring = new ScoringWorkspace(scorerSetup, await Workspace.create(scorerSetup.repository), options);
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
  async reset(commit = this.scorerSetup.repository.commit, likelyClean = false): Promise<void> {
    if (this.#used || commit !== this.scorerSetup.repository.commit) await this.workspace.reset(commit, likelyClean);
    this.#used = true;
  }

  async score(commit?: string, seconds?: number): Promise<Score> {
    await this.reset(commit, true);
    return this.run({ seconds });
  }

  close(): Promise<void> {
    return this.workspace.remove();
  }

  /** Scores the workspace as it is now. */
  async run({ seconds, env }: { seconds?: number; env?: NodeJS.ProcessEnv } = {}): Promise<Score> {
    const scratch = this.workspace.scratch();
    const run = await runScorer(this.scorerSetup.settings, {
      cwd: this.workspace.folder,
      scratch,
      seconds,
      env,
      signal: this.options.signal,
    });
    await removeFolder(scratch);
    return toScore(this.#portable(run));
  }

  /** The workspace's path differs each time and means nothing to the user. */
  #portable(run: ShellRun): ShellRun {
    const { folder, home } = this.workspace;
    const strip = (text: string) =>
      text.replaceAll(`${folder}/`, "./").replaceAll(folder, ".").replaceAll(home, "<workspace>");
    return { ...run, stdout: strip(run.stdout), stderr: strip(run.stderr) };
  }

  async #share(): Promise<void> {
    const {
      repository: { folder },
      settings,
    } = this.scorerSetup;
    for (const field of ["share", "watch"] as const) {
      const absent = settings[field].find((entry) => !existsSync(resolvePath(folder, entry)));
      const fix = `Put the data there, or take the entry out of \`${field}\`. An entry is one file or folder, not a glob.`;
      if (absent) throw fault(this.options.check, `\`${field}\` names ${quote(absent)}, which does not exist.`, fix);
    }
    for (const entry of settings.share) {
      if (settings.share.some((other) => other !== entry && isWithin(entry, other))) continue;
      const partlyTracked = isPresent(join(this.workspace.folder, entry));
      const paths = partlyTracked
        ? (await untrackedPaths(folder, [entry])).filter((path) => !isDependencyPath(path))
        : [entry];
      for (const path of paths) if (!isPresent(join(this.workspace.folder, path))) this.workspace.link(path);
    }
  }

  async #prepare(): Promise<void> {
    const { prepare } = this.scorerSetup.settings;
    if (!prepare) return;
    this.options.onProgress?.(`Running prepare: ${prepare}`);
    const env = { HOLDSHORT_CHECKOUT: this.scorerSetup.repository.folder };
    const run = await plainRunner.run(prepare, {
      cwd: this.workspace.folder,
      env,
      seconds: PREPARE_SECONDS,
      signal: this.options.signal,
    });
    if (!succeeded(run)) {
      const message = `\`prepare\` ${howItEnded(run)}.\n${endOfOutput(this.#portable(run))}`.trim();
      throw fault(
        this.options.check,
        message,
        "Mend that command. It runs in a fresh clone, which holds only what is committed.",
      );
    }
    await this.workspace.keepChanges();
    if (!this.options.baseOnly) await this.workspace.guardKept();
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
