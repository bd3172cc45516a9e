import { masked } from "../../exec/secrets.js";
import { git, tryGit } from "../../git/git.js";
import { isCode } from "../../scoring/audit/code-text.js";

/** What happened to one file between two commits. */
export interface FileChange {
  path: string;
  /** Git's patch, with its header. For a file whose lines are not shown, only the header. */
  patch: string;
  /** Why its lines are not shown, as in "binary, 400 kB". */
  omitted?: string;
}

/** Git calls any file above this size binary, without reading it. `lookAgain` then decides. */
const QUICK_LIMIT = "core.bigFileThreshold=256k";
const MOST_BYTES = 4_000_000;
const MOST_SECOND_LOOKS = 20;
const PLAIN = ["--no-ext-diff", "--no-textconv", "--no-color"];
const DIFF_TREE = [
  "-c",
  "core.quotePath=false",
  "-c",
  QUICK_LIMIT,
  "diff-tree",
  "-p",
  "--full-index",
  "--no-renames",
  ...PLAIN,
];
/** How much of many commits' patches is held in memory at once. */
const BATCH_BYTES = 16_000_000;

const showBytes = (bytes: number) =>
  bytes < 1e3 ? `${bytes} bytes` : bytes < 1e6 ? `${Math.round(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;

/** Goes by the share of odd bytes, so that one NUL in a comment does not hide a source file. */
function looksBinary(text: string): boolean {
  const start = text.slice(0, 8000);
  return start.split(/[\0\ufffd]/).length - 1 > start.length / 10;
}

function toChange(patch: string): FileChange {
  // With no renames the header names one path twice, as `a/path b/path`.
  const names = patch.slice("diff --git ".length, patch.indexOf("\n"));
  return { path: names.slice(0, (names.length - 1) / 2).replace(/^("?)a\//, "$1"), patch };
}

const isUnread = ({ patch }: FileChange) => /\nBinary files [^\n]* differ\n$/.test(patch);

/** A file that git would not show may be source all the same: large, marked `-diff`, or with one odd byte. */
async function lookAgain(folder: string, { path, patch }: FileChange): Promise<FileChange> {
  const header = patch.slice(0, patch.lastIndexOf("\nBinary files ") + 1);
  const [, before = "", after = ""] = /\nindex (\w+)\.\.(\w+)/.exec(header) ?? [];
  const blobs = [before, after].filter((id) => /[^0]/.test(id));
  const sizes = await git(folder, ["cat-file", "--batch-check=%(objectsize)"], { input: `${blobs.join("\n")}\n` });
  const bytes = Math.max(...sizes.trim().split("\n").map(Number));
  if (!(bytes <= MOST_BYTES)) return { path, patch: header, omitted: `too large, ${showBytes(bytes)}` };
  const [only = "", second] = blobs;
  const text = await git(folder, second ? ["diff", "--text", ...PLAIN, only, second] : ["cat-file", "blob", only]);
  if (looksBinary(text) && !isCode(path)) return { path, patch: header, omitted: `binary, ${showBytes(bytes)}` };
  const sign = only === after ? "+" : "-";
  const lines = second ? text.slice(text.indexOf("\n@@") + 1) : `@@\n${text.replace(/[^\n]*\n|[^\n]+/g, `${sign}$&`)}`;
  return { path, patch: `${header}${lines.replace(/(?<!\n)$/, "\n")}` };
}

/** Source files first, and short ones before long ones, since a diff is cut from its end. */
const byInterest = (a: FileChange, b: FileChange) =>
  Number(Boolean(a.omitted)) - Number(Boolean(b.omitted)) ||
  Number(isCode(b.path)) - Number(isCode(a.path)) ||
  a.patch.length - b.patch.length;

/** The files of a patch that git printed, the most interesting first. */
export async function changesOf(folder: string, printed: string): Promise<FileChange[]> {
  const found = printed.split(/(?<=\n)(?=diff --git )/).flatMap((patch) => (patch ? toChange(patch) : []));
  const changes = found.filter((change) => !isUnread(change));
  for (const [index, change] of found.filter(isUnread).sort(byInterest).entries())
    changes.push(
      index < MOST_SECOND_LOOKS ? await lookAgain(folder, change) : { ...change, omitted: "binary or large" },
    );
  return changes
    .map((change) => ({ ...change, patch: masked(change.patch.replace(/\nindex \w+\.\.[^\n]*/, "")) }))
    .sort(byInterest);
}

async function readPatch(folder: string, from: string, to: string): Promise<string | undefined> {
  const { ok, stdout } = await tryGit(folder, [...DIFF_TREE, "--end-of-options", from, to]);
  return ok ? stdout : undefined;
}

/** The files that differ between two commits. Undefined when this clone lacks one of the two. */
export async function readChanges(folder: string, from: string, to: string): Promise<FileChange[] | undefined> {
  const patch = await readPatch(folder, from, to);
  return patch === undefined ? undefined : changesOf(folder, patch);
}

/** Each commit's patch from its parent, many to a process. Those that this clone cannot show are left out. */
export async function* readPatches(folder: string, commits: readonly string[]): AsyncGenerator<[string, string]> {
  let left = [...new Set(commits)].filter((commit) => /^[0-9a-f]{40,}$/.test(commit));
  while (left.length > 0) {
    const options = { input: `${left.join("\n")}\n`, mostBytes: BATCH_BYTES };
    const { ok, stdout } = await tryGit(folder, [...DIFF_TREE, "--stdin", "--always", "--parents"], options);
    // A line with the commit and its parent comes before each patch. No line of a patch starts like that.
    const pieces = stdout.split(/(?<=\n)(?=[0-9a-f]{40})/);
    let done = 0;
    for (const piece of ok ? pieces : pieces.slice(0, -1)) {
      const [header = "", commit = "", parent] = /^(\w+)( .+)?\n/.exec(piece) ?? [];
      if (parent) yield [commit, piece.slice(header.length)];
      done = left.indexOf(commit, done) + 1;
    }
    // Git stopped at a missing object, or at our limit. The next commit is read alone, so that each round gets further.
    const [next, ...rest] = ok ? [] : left.slice(done);
    const patch = next && (await readPatch(folder, `${next}^`, next));
    if (next && patch !== undefined) yield [next, patch];
    left = rest;
  }
}

/** How much of a file changed, as in "+12 -3". */
export function sizeOfChange({ patch, omitted }: FileChange): string {
  const lines = patch.split("\n");
  const first = lines.findIndex((line) => line.startsWith("@@"));
  const tally = (sign: string) => lines.filter((line, at) => first >= 0 && at > first && line.startsWith(sign)).length;
  return omitted ?? `+${tally("+")} -${tally("-")}`;
}
