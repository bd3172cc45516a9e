import { constants, copyFileSync, lstatSync, mkdirSync, readlinkSync, rmSync, symlinkSync, utimesSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Matcher } from "../formats/paths.js";
import { isPlainFile, namesIn, statOf } from "../store/files.js";
import { changedSince, mark } from "./file-tools.js";
import { isFolder } from "./saved-copy.js";
import { removeFolder } from "./work-folder.js";
import type { Workspace } from "./workspace.js";

/** Enough for the base, a parent, an attempt and one more, which take turns in pairs. */
const MOST_KEPT = 4;

interface Output {
  files: string[];
  /** What each folder that changed held afterwards. That tells what the build deleted. */
  folders: Map<string, Set<string>>;
}

function copyFile(from: string, to: string): void {
  const stat = lstatSync(from);
  mkdirSync(dirname(to), { recursive: true });
  rmSync(to, { recursive: true, force: true });
  if (stat.isSymbolicLink()) symlinkSync(readlinkSync(from), to);
  if (!stat.isFile()) return;
  copyFileSync(from, to, constants.COPYFILE_FICLONE);
  utimesSync(to, stat.atimeMs / 1000, stat.mtimeMs / 1000);
}

/** What the builds of the last few commits left in a workspace, to be put back after a reset. */
export class BuildOutputs {
  readonly #kept = new Map<string, Output>();

  constructor(
    readonly workspace: Workspace,
    /** Takes a path from the top of the checkout. */
    readonly isSource: Matcher,
  ) {}

  /** Runs a build on a clean commit. What it made is kept unless it gives a failure. */
  async record<Failure>(commit: string, build: () => Promise<Failure | undefined>): Promise<Failure | undefined> {
    const { top } = this.workspace;
    await mark(this.#marker(commit));
    const failure = await build();
    if (failure) return failure;
    const changed = await this.#changed(commit);
    const folders = [".", ...changed].filter((path) => isFolder(join(top, path)));
    const files = changed.filter((path) => !isFolder(join(top, path)));
    for (const path of files) copyFile(join(top, path), join(this.#store(commit), path));
    this.#kept.set(commit, {
      files,
      folders: new Map(folders.map((path) => [path, new Set(namesIn(join(top, path)))])),
    });
    for (const old of [...this.#kept.keys()].slice(0, -MOST_KEPT)) {
      this.#kept.delete(old);
      await removeFolder(this.#store(old));
    }
    return undefined;
  }

  /** Puts back what a commit's build made. False when that is not kept. */
  async restore(commit: string): Promise<boolean> {
    const output = this.#kept.get(commit);
    if (!output) return false;
    this.#kept.delete(commit);
    this.#kept.set(commit, output);
    const { top } = this.workspace;
    // A source that is newer than its output would be built again by a scorer such as `cargo bench`, on the clock.
    const began = (statOf(this.#marker(commit))?.mtimeMs ?? 0) / 1000;
    for (const path of await this.#changed(commit))
      if (this.isSource(path) && isPlainFile(join(top, path))) utimesSync(join(top, path), began, began);
    for (const [folder, names] of output.folders) {
      const path = join(top, folder);
      if (!isFolder(path)) rmSync(path, { force: true });
      mkdirSync(path, { recursive: true });
      for (const name of namesIn(path).filter((entry) => !names.has(entry)))
        rmSync(join(path, name), { recursive: true, force: true });
    }
    for (const path of output.files) copyFile(join(this.#store(commit), path), join(top, path));
    return true;
  }

  /** Deletes the files that a commit's build made, which matters where they are committed too. */
  discard(commit: string): void {
    for (const path of this.#kept.get(commit)?.files ?? []) rmSync(join(this.workspace.top, path), { force: true });
  }

  #store(commit: string): string {
    return join(this.workspace.home, `built-${commit}`);
  }

  #marker(commit: string): string {
    return `${this.#store(commit)}.marker`;
  }

  #changed(commit: string): Promise<string[]> {
    const { top } = this.workspace;
    const names = namesIn(top).filter((name) => name !== ".git");
    return changedSince(this.#marker(commit), top, names);
  }
}
