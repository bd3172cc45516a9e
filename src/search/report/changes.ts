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

/** Git calls a larger file binary without reading it. It then gets a second look. */
const QUICK_LIMIT = "core.bigFileThreshold=256k";
const MOST_BYTES = 4_000_000;
const MOST_SECOND_LOOKS = 20;
const PLAIN = ["--no-ext-diff", "--no-textconv", "--no-color"];

const showBytes = (bytes: number) =>
  bytes < 1e3 ? `${bytes} bytes` : bytes < 1e6 ? `${Math.round(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;

/** By the share of odd bytes, so that one NUL in a comment does not hide a source file. */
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

/** Source first, then the shortest first. So whatever is cut from the end, the code is not. */
const byInterest = (a: FileChange, b: FileChange) =>
  Number(Boolean(a.omitted)) - Number(Boolean(b.omitted)) ||
  Number(isCode(b.path)) - Number(isCode(a.path)) ||
  a.patch.length - b.patch.length;

/** The files that differ between two commits. Undefined when this clone lacks one of the two. */
export async function readChanges(folder: string, from: string, to: string): Promise<FileChange[] | undefined> {
  const config = ["-c", "core.quotePath=false", "-c", QUICK_LIMIT];
  const flags = ["-p", "--full-index", "--no-renames", ...PLAIN, "--end-of-options"];
  const { ok, stdout } = await tryGit(folder, [...config, "diff-tree", ...flags, from, to]);
  if (!ok) return undefined;
  const found = stdout.split(/(?<=\n)(?=diff --git )/).flatMap((patch) => (patch ? toChange(patch) : []));
  const changes = found.filter((change) => !isUnread(change));
  for (const [index, change] of found.filter(isUnread).sort(byInterest).entries())
    changes.push(
      index < MOST_SECOND_LOOKS ? await lookAgain(folder, change) : { ...change, omitted: "binary or large" },
    );
  return changes
    .map((change) => ({ ...change, patch: change.patch.replace(/\nindex \w+\.\.[^\n]*/, "") }))
    .sort(byInterest);
}

/** How much of a file changed, as in "+12 -3". */
export function sizeOfChange({ patch, omitted }: FileChange): string {
  const lines = patch.split("\n");
  const first = lines.findIndex((line) => line.startsWith("@@"));
  const tally = (sign: string) => lines.filter((line, at) => first >= 0 && at > first && line.startsWith(sign)).length;
  return omitted ?? `+${tally("+")} -${tally("-")}`;
}
