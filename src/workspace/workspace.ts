import {
  cpSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  readlinkSync,
  renameSync,
  rmSync,
  symlinkSync,
  unlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, relative } from "node:path";
import { isWithin, leadsOutside } from "../formats/paths.js";
import { type GitOptions, git, records, tryGit } from "../git/git.js";
import { type Repository, untrackedPaths } from "../git/repository.js";
import { isFile, isPresent } from "../store/files.js";
import { mirror } from "./mirror.js";
import { BORROWED_FILES } from "./owner-settings.js";
import { OURS, privateClone, type Submodules } from "./private-clone.js";
import { SavedCopy } from "./saved-copy.js";
import { makeWorkFolder, removeFolder } from "./work-folder.js";

const LENT_FILES = ["HEAD", "config", "index", "shallow", ...BORROWED_FILES];
const RESET = ["reset", "--quiet", "--hard", "--no-recurse-submodules"];
const CHECKOUT = ["checkout", "--quiet", "--force", "--detach", "--no-recurse-submodules"];

/** A pattern for `git clean -e`. It has no closing slash, since `data/` does not match a link named `data`. */
const patternFor = (path: string) => `/${path.replace(/[\\*?[\] !#]/g, "\\$&")}`;

/** What `prepare` left, from the top of the checkout. */
export interface Made {
  untracked: string[];
  /** Tracked files that it changed. */
  patched: string[];
}

/** A private checkout, outside the owner's, in which the user's commands run. It is not a sandbox. */
export class Workspace {
  /** The top of the checkout. */
  readonly top: string;
  /** The plan's `repo` folder within it. */
  readonly folder: string;
  submodules: Submodules = { filled: new Map(), missing: [] };
  /** Our own git folder. It lies beside the checkout, so that commands do not use it. */
  readonly #gitDir: string;
  readonly #gitEnv: NodeJS.ProcessEnv;
  readonly #links = new Map<string, { target: string; isMirrored: boolean }>();
  /** Tracked files that are kept out of sight. */
  #leftOut: readonly string[] = [];
  /** It survives each reset. */
  made: Made = { untracked: [], patched: [] };
  #savedCopy?: SavedCopy;
  /** The commit that our index holds. Unknown after a reset that failed. */
  #at?: string;
  /** The folders of that commit, parents first. */
  #folders?: string[];

  private constructor(
    readonly source: Repository,
    /** Holds the checkout and all else that belongs to it. */
    readonly home: string,
  ) {
    this.top = join(home, "repo");
    this.#gitDir = join(home, "git");
    this.#gitEnv = { ...OURS.env, GIT_DIR: this.#gitDir, GIT_WORK_TREE: this.top };
    this.#at = source.commit;
    this.folder = join(this.top, source.prefix).replace(/\/$/, "");
  }

  static async create(source: Repository, home?: string): Promise<Workspace> {
    const workspace = new Workspace(source, home ?? (await makeWorkFolder(source.top)));
    try {
      workspace.submodules = await privateClone(source, workspace.top);
      mkdirSync(workspace.folder, { recursive: true });
      renameSync(join(workspace.top, ".git"), workspace.#gitDir);
      workspace.#lendGit();
      return workspace;
    } catch (thrown) {
      await workspace.remove();
      throw thrown;
    }
  }

  /** Links a path of the owner's folder into this one. Each reset restores the link. */
  link(path: string, isMirrored = false): void {
    this.#links.set(this.source.prefix + path, { target: join(this.source.folder, path), isMirrored });
    this.#restoreLinks();
  }

  /** Deletes tracked files until the next reset. That is no change of a worker's. */
  leaveOut(paths: readonly string[]): void {
    this.#leftOut = paths;
    for (const path of paths) rmSync(join(this.top, path), { force: true });
  }

  /** Gives commits a branch each in the checkout's `.git`, until the next reset. */
  lendBranches(branches: ReadonlyMap<string, string>): void {
    for (const [name, commit] of branches) writeFileSync(join(this.top, ".git/refs/heads", name), `${commit}\n`);
  }

  /** Makes the untracked and modified files that are here now survive each reset. */
  async keepChanges(): Promise<void> {
    const untracked: string[] = [];
    for (const root of [this.top, ...this.submodules.filled.keys()])
      for (const path of await untrackedPaths(root)) untracked.push(relative(this.top, join(root, path)));
    const changed = records(
      await git(this.top, ["diff", "-z", "--name-only", "--ignore-submodules", "--diff-filter=M"], OURS),
    );
    for (const path of changed)
      cpSync(join(this.top, path), join(this.home, "patched", path), { verbatimSymlinks: true });
    this.made = { untracked: untracked.filter((path) => !this.#links.has(path)), patched: changed };
  }

  /** Makes each reset also undo what was done inside the kept paths. It costs a copy of them, unless that `isSaved`. */
  async guardKept(isSaved = false): Promise<void> {
    if (this.made.untracked.length === 0) return;
    this.#savedCopy = new SavedCopy(this.top, this.made.untracked, join(this.home, "savedCopy"));
    if (!isSaved) await this.#savedCopy.save();
  }

  /** Runs git on the checkout, with our own index and config. */
  git(args: readonly string[], options: GitOptions = {}): Promise<string> {
    return git(this.top, args, { ...options, env: { ...this.#gitEnv, ...options.env } });
  }

  /** Lends a copy of our index, to build a commit in. Only a reset may change the index itself. */
  async withIndexCopy<T>(use: (path: string) => Promise<T>): Promise<T> {
    const copy = join(this.#gitDir, "index-copy");
    // Git goes by the index's own time to tell which files it has to read again.
    cpSync(join(this.#gitDir, "index"), copy, { preserveTimestamps: true });
    return use(copy).finally(() => rmSync(copy, { force: true }));
  }

  /** Whether a changed path comes from setting up: a link, a path that `prepare` made, or a file as `prepare` left it. */
  isFixture(path: string): boolean {
    const spared = [...this.made.untracked, ...this.#links.keys()];
    if (this.#leftOut.includes(path) || spared.some((entry) => isWithin(path, entry))) return true;
    const [now, kept] = [join(this.top, path), join(this.home, "patched", path)];
    return (
      this.made.patched.includes(path) && isFile(now) && isFile(kept) && readFileSync(now).equals(readFileSync(kept))
    );
  }

  /** Goes to a commit and removes all that commands left here. Only links and kept changes stay. */
  async reset(commit = this.source.commit): Promise<void> {
    mkdirSync(this.top, { recursive: true });
    await this.#checkOut(commit);
    this.#lendGit();
    for (const [root, pinned] of this.submodules.filled) {
      // Without GIT_DIR, a deleted `.git` would send git to the repository above.
      const options = { env: { ...OURS.env, GIT_DIR: join(root, ".git"), GIT_WORK_TREE: root } };
      await git(root, [...RESET, pinned], options);
      await git(root, this.#cleanArgs(root), options);
    }
    await this.#savedCopy?.restore();
    mkdirSync(this.folder, { recursive: true });
    this.#restoreLinks();
    if (this.made.patched.length === 0) return;
    // Where the commit changed one of these files, its version is the one to score.
    const committed = records(
      await git(this.top, ["diff-tree", "-r", "-z", "--name-only", this.source.commit, commit], OURS),
    );
    for (const path of this.made.patched.filter((patched) => !committed.includes(patched))) {
      rmSync(join(this.top, path), { force: true });
      cpSync(join(this.home, "patched", path), join(this.top, path), { verbatimSymlinks: true });
    }
  }

  /** A new empty folder beside the checkout. */
  scratch(): string {
    return mkdtempSync(join(this.home, "scratch-"));
  }

  remove(): Promise<void> {
    return removeFolder(this.home);
  }

  async #checkOut(commit: string): Promise<void> {
    const from = this.#at;
    this.#at = undefined;
    await this.#clearFolderPaths(from ?? commit);
    const hasSamePaths =
      from === commit || (from && !(await this.git(["diff-tree", "-r", "--diff-filter=ADT", from, commit, "--"])));
    if (!hasSamePaths) this.#folders = undefined;
    if (!(hasSamePaths && (await this.#checkOutWhileCleaning(commit)))) {
      await this.git([...RESET, commit]);
      await this.git(this.#cleanArgs(this.top));
    }
    this.#at = commit;
  }

  /** Removes what stands in place of a tracked folder. Git would take a link to the moved folder for the folder. */
  async #clearFolderPaths(commit: string): Promise<void> {
    this.#folders ??= records(await this.git(["ls-tree", "-r", "-d", "-z", "--name-only", commit]));
    for (const path of this.#folders.map((folder) => join(this.top, folder)))
      if (isPresent(path) && !lstatSync(path).isDirectory()) unlinkSync(path);
  }

  /**
   * Faster than a reset and then a clean. The checkout writes only tracked paths, and the clean removes only untracked
   * ones, so they can run together if the commit adds and removes no path. False if git complains of anything.
   */
  async #checkOutWhileCleaning(commit: string): Promise<boolean> {
    const calls = [[...CHECKOUT, commit, "--"], this.#cleanArgs(this.top)];
    const runs = await Promise.all(calls.map((args) => tryGit(this.top, args, { env: this.#gitEnv })));
    return runs.every(({ ok, stderr }) => ok && stderr === "");
  }

  #cleanArgs(root: string): string[] {
    return ["clean", "-ffdxq", ...this.#sparedAt(root).flatMap((path) => ["-e", patternFor(path)])];
  }

  #sparedAt(root: string): string[] {
    const spared = [...this.made.untracked, ...this.#links.keys()];
    return spared.map((path) => relative(root, join(this.top, path))).filter((path) => !leadsOutside(path));
  }

  /** Gives the checkout a throwaway `.git`, so that a commit, stash or setting made here has no effect on us. */
  #lendGit(): void {
    const lent = join(this.top, ".git");
    rmSync(lent, { recursive: true, force: true });
    for (const folder of ["objects/info", "refs/heads"]) mkdirSync(join(lent, folder), { recursive: true });
    for (const name of LENT_FILES.filter((file) => isFile(join(this.#gitDir, file)))) {
      cpSync(join(this.#gitDir, name), join(lent, name), { preserveTimestamps: true });
    }
    writeFileSync(join(lent, "objects/info/alternates"), `${join(this.#gitDir, "objects")}\n`);
  }

  #restoreLinks(): void {
    for (const [name, { target, isMirrored }] of this.#links) {
      const path = join(this.top, name);
      if (isPresent(path) && lstatSync(path).isSymbolicLink() && readlinkSync(path) === target) continue;
      rmSync(path, { recursive: true, force: true });
      mkdirSync(dirname(path), { recursive: true });
      (isMirrored ? mirror : symlinkSync)(target, path);
    }
  }
}
