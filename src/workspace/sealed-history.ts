import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { git } from "../git/git.js";
import { commitWithout } from "./snapshot.js";
import type { Workspace } from "./workspace.js";

/** Gives a workspace's `.git` copies of commits that have no earlier history and lack some files, and nothing else. */
export class SealedHistory {
  readonly #copies = new Map<string, string>();
  readonly #objects: string;

  constructor(
    readonly workspace: Workspace,
    /** From the top of the checkout. */
    readonly unseen: readonly string[],
  ) {
    this.#objects = join(workspace.home, "sealed");
    mkdirSync(join(this.#objects, "pack"), { recursive: true });
  }

  async copyOf(commit: string): Promise<string> {
    const { workspace } = this;
    const known = this.#copies.get(commit);
    if (known) return known;
    const about = commit !== workspace.source.commit && (await workspace.git(["log", "-1", "--format=%P%n%s", commit]));
    const [original, message = "The base"] = about ? about.split("\n") : [];
    const parent = original ? await this.copyOf(original) : undefined;
    const copy = await commitWithout(workspace, commit, this.unseen, { parent, message });
    const input = `${copy}\n${parent ? `^${parent}\n` : ""}`;
    await workspace.git(["pack-objects", "--quiet", "--revs", join(this.#objects, "pack/pack")], { input });
    this.#copies.set(commit, copy);
    return copy;
  }

  /** To be called after each reset. */
  async lend(commit: string): Promise<void> {
    const { workspace } = this;
    const lent = join(workspace.top, ".git");
    for (const name of ["packed-refs", "shallow"]) rmSync(join(lent, name), { force: true });
    writeFileSync(join(lent, "objects/info/alternates"), `${this.#objects}\n`);
    writeFileSync(join(lent, "HEAD"), `${await this.copyOf(commit)}\n`);
    workspace.leaveOut(this.unseen);
    await git(workspace.top, ["read-tree", "--reset", "HEAD"]);
  }
}
