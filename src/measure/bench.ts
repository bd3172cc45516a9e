import { existsSync } from "node:fs";
import { join } from "node:path";
import { isPresent, resolvePath } from "../system/files.js";
import { untrackedPaths } from "../system/repository.js";
import type { Session } from "../system/session.js";
import { howItEnded, runShell, type ShellRun, succeeded } from "../system/shell.js";
import { removeFolder } from "../system/work-folder.js";
import { Workspace } from "../system/workspace.js";
import { fault } from "../text/fault.js";
import { isWithin } from "../text/paths.js";
import { quote } from "../text/printable.js";
import { isDependencyPath } from "./dependency-folders.js";
import type { Harness } from "./harness.js";
import { runScorer } from "./run-scorer.js";
import { type Score, toScore } from "./score.js";
import { endOfOutput } from "./screen-text.js";

/** `prepare` is not held to `attempt_minutes`, but a hang must end some time. */
const PREPARE_SECONDS = 6 * 3600;

export interface BenchOptions extends Session {
  /** The check under which a failure to set up is reported. */
  check: string;
  /** It only takes a look at the base, so what `prepare` made need not be guarded against what runs. */
  glance?: boolean;
}

/** A workspace with the plan's data linked and `prepare` run, ready to score one commit after another. */
export class Bench {
  #used = false;

  private constructor(
    readonly harness: Harness,
    readonly workspace: Workspace,
    readonly options: BenchOptions,
  ) {}

  static async open(harness: Harness, options: BenchOptions): Promise<Bench> {
    const bench = new Bench(harness, await Workspace.create(harness.repository), options);
    try {
      await bench.#share();
      await bench.#prepare();
      return bench;
    } catch (thrown) {
      await bench.close();
      throw thrown;
    }
  }

  /** Puts the workspace at a commit, clean. */
  async reset(commit = this.harness.repository.commit, likelyClean = false): Promise<void> {
    if (this.#used || commit !== this.harness.repository.commit) await this.workspace.reset(commit, likelyClean);
    this.#used = true;
  }

  async score(commit?: string, seconds?: number): Promise<Score> {
    await this.reset(commit, true);
    return this.#run(seconds);
  }

  /** Scores the base with every editable file emptied. */
  async scoreEmptied(): Promise<Score> {
    await this.reset(undefined, true);
    this.workspace.empty(this.harness.editableFiles);
    return this.#run();
  }

  close(): Promise<void> {
    return this.workspace.remove();
  }

  async #run(seconds?: number): Promise<Score> {
    const scratch = this.workspace.scratch();
    const run = await runScorer(this.harness.settings, {
      cwd: this.workspace.folder,
      scratch,
      seconds,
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
    } = this.harness;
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
    const { prepare } = this.harness.settings;
    if (!prepare) return;
    this.options.onProgress?.(`Running prepare: ${prepare}`);
    const env = { HOLDSHORT_CHECKOUT: this.harness.repository.folder };
    const run = await runShell(prepare, {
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
    if (!this.options.glance) await this.workspace.guardKept();
  }
}

export async function withBench<T>(
  harness: Harness,
  options: BenchOptions,
  use: (bench: Bench) => Promise<T>,
): Promise<T> {
  const bench = await Bench.open(harness, options);
  try {
    return await use(bench);
  } finally {
    await bench.close();
  }
}
