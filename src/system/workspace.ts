import { cpSync, lstatSync, mkdirSync, mkdtempSync, readlinkSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { isPresent } from "./files.js";
import { git, records } from "./git.js";
import { OURS, privateClone, type Submodules } from "./private-clone.js";
import { type Repository, untrackedPaths } from "./repository.js";
import { makeWorkFolder, removeFolder } from "./work-folder.js";

/** A pattern for `git clean -e`. It has no closing slash, since `data/` does not match a link named `data`. */
const exactly = (path: string) => `/${path.replace(/[\\*?[\] !#]/g, "\\$&")}`;

/** A private checkout, outside the owner's, in which the user's commands run. It is not a sandbox. */
export class Workspace {
  /** The top of the checkout. */
  readonly top: string;
  /** The plan's `repo` folder within it. */
  readonly folder: string;
  submodules: Submodules = { filled: [], missing: [] };
  readonly #links = new Map<string, string>();
  /** For each git folder here, the untracked paths that a reset spares. */
  readonly #spared = new Map<string, string[]>();
  /** Tracked files that `prepare` changed. */
  #patched: string[] = [];

  private constructor(
    readonly source: Repository,
    /** Holds the checkout and all else that belongs to it. */
    readonly home: string,
  ) {
    this.top = join(home, "repo");
    this.folder = join(this.top, source.prefix).replace(/\/$/, "");
  }

  static async create(source: Repository): Promise<Workspace> {
    const workspace = new Workspace(source, await makeWorkFolder(source.top));
    try {
      workspace.submodules = await privateClone(source, workspace.top);
      mkdirSync(workspace.folder, { recursive: true });
      return workspace;
    } catch (thrown) {
      await workspace.remove();
      throw thrown;
    }
  }

  /** Links a path of the owner's folder into this one, for good. */
  link(path: string): void {
    this.#links.set(this.source.prefix + path, join(this.source.folder, path));
    this.#restoreLinks();
  }

  /** Makes all that is here now, beyond the commit, survive each reset. */
  async keepChanges(): Promise<void> {
    for (const root of [this.top, ...this.submodules.filled]) this.#spared.set(root, await untrackedPaths(root));
    const changed = records(
      await git(this.top, ["diff", "-z", "--name-only", "--ignore-submodules", "--diff-filter=M"], OURS),
    );
    for (const path of changed)
      cpSync(join(this.top, path), join(this.home, "patched", path), { verbatimSymlinks: true });
    this.#patched = changed;
  }

  /** Back to a commit, with nothing left of what ran here but links and kept changes. */
  async reset(commit = this.source.commit): Promise<void> {
    for (const root of [this.top, ...this.submodules.filled]) {
      const spared = [...(this.#spared.get(root) ?? []), ...(root === this.top ? this.#links.keys() : [])];
      await git(
        root,
        ["reset", "--quiet", "--hard", "--no-recurse-submodules", root === this.top ? commit : "HEAD"],
        OURS,
      );
      await git(root, ["clean", "-ffdxq", ...spared.flatMap((path) => ["-e", exactly(path)])], OURS);
    }
    this.#restoreLinks();
    if (this.#patched.length === 0) return;
    // Where the commit changed one of these files, its version is the one to score.
    const own = records(
      await git(this.top, ["diff-tree", "-r", "-z", "--name-only", this.source.commit, commit], OURS),
    );
    for (const path of this.#patched.filter((patched) => !own.includes(patched))) {
      rmSync(join(this.top, path), { force: true });
      cpSync(join(this.home, "patched", path), join(this.top, path), { verbatimSymlinks: true });
    }
  }

  /** Empties files. A link is replaced, never followed. */
  empty(paths: readonly string[]): void {
    for (const path of paths.map((relative) => join(this.folder, relative))) {
      const stat = lstatSync(path, { throwIfNoEntry: false });
      if (!stat || stat.isDirectory()) continue;
      rmSync(path);
      writeFileSync(path, "", { mode: stat.isFile() ? stat.mode : 0o644 });
    }
  }

  /** A new empty folder beside the checkout. */
  scratch(): string {
    return mkdtempSync(join(this.home, "scratch-"));
  }

  remove(): Promise<void> {
    return removeFolder(this.home);
  }

  #restoreLinks(): void {
    for (const [relative, target] of this.#links) {
      const path = join(this.top, relative);
      if (isPresent(path) && lstatSync(path).isSymbolicLink() && readlinkSync(path) === target) continue;
      rmSync(path, { recursive: true, force: true });
      mkdirSync(dirname(path), { recursive: true });
      symlinkSync(target, path);
    }
  }
}
