import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { records } from "../../git/git.js";
import { AUTHOR } from "../../workspace/hand-over.js";
import type { Workspace } from "../../workspace/workspace.js";

/** A run of changed lines. A file that is new, deleted or binary, or whose mode changed, is one hunk. */
export interface Hunk {
  path: string;
  /** Where it starts in the base's file. Absent for a whole file. */
  line?: number;
  /** The patch's lines above the file's first hunk. */
  header: string;
  /** Bytes, as Latin-1, since source may be in any encoding. */
  patch: string;
}

const RANGES = /^@@ -(\d+)(?:,(\d+))? \+\d+(?:,(\d+))? @@/;

export const showHunk = ({ path, line }: Hunk): string => (line === undefined ? path : `${path}:${line}`);

/** The change from the workspace's base to a commit, in its smallest parts. */
export async function hunksOf(workspace: Workspace, commit: string): Promise<Hunk[]> {
  const between = ["--no-renames", workspace.source.commit, commit];
  const output = join(workspace.scratch(), "patch");
  const flags = ["-p", "-U0", "--binary", "--no-ext-diff", "--no-textconv", `--output=${output}`];
  await workspace.git(["diff-tree", ...flags, ...between]);
  const paths = records(await workspace.git(["diff-tree", "-r", "-z", "--name-only", ...between]));
  // A file that became a link is deleted and made again, under the same first line.
  const files = new Map<string, string>();
  for (const patch of readFileSync(output, "latin1").split(/(?<=\n)(?=diff --git )/)) {
    const first = patch.slice(0, patch.indexOf("\n"));
    files.set(first, `${files.get(first) ?? ""}${patch}`);
  }
  return [...files.values()].flatMap((whole, index): Hunk[] => {
    const path = paths[index];
    if (path === undefined) return [];
    const [header = "", ...hunks] = whole.split(/(?<=\n)(?=@@ )/);
    if (hunks.length === 0 || /\n(new file|deleted file|old) mode /.test(header))
      return [{ path, header: "", patch: whole }];
    return hunks.map((patch) => ({ path, line: Math.max(1, Number(RANGES.exec(patch)?.[1])), header, patch }));
  });
}

/** With no context, git places a hunk by its new line number, which the hunks that were left out have moved. */
function patchOf(hunks: readonly Hunk[]): string {
  let shift = 0;
  const parts = hunks.map(({ path, line, header, patch }, index) => {
    if (line === undefined) return patch;
    const isFirst = hunks[index - 1]?.path !== path;
    if (isFirst) shift = 0;
    const [, from = "", removed = "1", added = "1"] = RANGES.exec(patch) ?? [];
    const to = Number(from) + shift + Number(removed === "0") - Number(added === "0");
    shift += Number(added) - Number(removed);
    return `${isFirst ? header : ""}${patch.replace(RANGES, `@@ -${from},${removed} +${to},${added} @@`)}`;
  });
  return parts.join("");
}

/**
 * The base with only these hunks, as a commit. It lasts as long as the workspace, unless `lasting` puts it in the
 * owner's object store.
 */
export async function commitHunks(workspace: Workspace, hunks: readonly Hunk[], lasting = false): Promise<string> {
  const { commit: base, gitDir } = workspace.source;
  const scratch = workspace.scratch();
  const store = lasting && { GIT_OBJECT_DIRECTORY: join(gitDir, "objects") };
  const git = async (...args: string[]) =>
    (await workspace.git(args, { env: { ...AUTHOR, ...store, GIT_INDEX_FILE: join(scratch, "index") } })).trim();
  writeFileSync(join(scratch, "patch"), patchOf(hunks), "latin1");
  await git("read-tree", base);
  await git("apply", "--cached", "--unidiff-zero", "--whitespace=nowarn", join(scratch, "patch"));
  return git("commit-tree", "--no-gpg-sign", "-p", base, "-m", "Part", await git("write-tree", "--missing-ok"));
}
