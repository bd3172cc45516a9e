import { join } from "node:path";
import { hostInstructions } from "../../agents/host-folders.js";
import { records, tryGit } from "../../git/git.js";
import type { ScorerSetup } from "../../scoring/inputs/scorer-setup.js";
import { statOf } from "../../store/files.js";

/** Notices changes to the owner's checkout and to the hosts' instructions, which a worker with no sandbox can reach. */
export class CheckoutWatch {
  #known?: Map<string, string>;

  constructor(readonly scorerSetup: ScorerSetup) {}

  /** The paths that changed since the last call. `HEAD` stands for a new commit. Of an ignored folder, only its loss is seen. */
  async changes(): Promise<string[]> {
    const { repository, isOurs } = this.scorerSetup;
    const flags = [
      "--porcelain=v2",
      "-z",
      "--branch",
      "--no-ahead-behind",
      "--no-renames",
      "--untracked-files=all",
      "--ignored=matching",
      "--ignore-submodules=all",
    ];
    const now = new Map<string, string>();
    for (const record of records((await tryGit(repository.top, ["status", ...flags])).stdout)) {
      const [, head] = /^# branch\.oid (.*)/.exec(record) ?? [];
      const [, path] = /^(?:[?!]|1(?: \S+){7}|u(?: \S+){9}) (.*)$/s.exec(record) ?? [];
      if (head) now.set("HEAD", head);
      if (path && !isOurs(path.slice(repository.prefix.length)) && !isOurs(path))
        now.set(path, path.endsWith("/") ? "" : `${statOf(join(repository.top, path))?.ctimeMs}`);
    }
    for (const path of hostInstructions()) now.set(path, `${statOf(path)?.ctimeMs}`);
    const before = this.#known ?? now;
    this.#known = now;
    return [...new Set([...before.keys(), ...now.keys()])].filter(
      (path) => before.get(path) !== now.get(path) && now.get(path) !== "",
    );
  }
}
