import { cpSync, mkdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { git, records } from "../../git/git.js";
import { uncommittedPaths } from "../../git/repository.js";
import type { ScoringWorkspace } from "../../scoring/run/scoring-workspace.js";
import { isPresent } from "../../store/files.js";

/** Puts a workspace at a commit, with the checkout's editable files. It gives the frozen files that differ there too. */
export async function copyEditable(scoring: ScoringWorkspace, parent: string): Promise<string[]> {
  const { repository, isEditable, isOurs, paths } = scoring.scorerSetup;
  const listed = (...args: string[]) => git(repository.folder, args).then(records);
  // Unlike `git diff`, this never rewrites the owner's index. It may list a file whose time alone changed.
  const [changed, untracked, uncommitted] = await Promise.all([
    listed("diff-index", "-z", "--name-only", "--relative", parent, "--"),
    listed("ls-files", "-z", "--others", "--exclude-standard"),
    uncommittedPaths(repository.folder, ["."]),
  ]);
  await scoring.reset(parent);
  for (const path of [...changed, ...untracked].filter(isEditable)) {
    const [from, to] = [join(repository.folder, path), join(scoring.workspace.folder, path)];
    rmSync(to, { recursive: true, force: true });
    mkdirSync(dirname(to), { recursive: true });
    if (isPresent(from)) cpSync(from, to, { recursive: true, verbatimSymlinks: true });
  }
  return uncommitted
    .map((path) => path.slice(repository.prefix.length))
    .filter((path) => !isEditable(path) && !isOurs(path) && paths.includes(path));
}
