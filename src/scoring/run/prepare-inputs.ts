import { readdirSync, rmdirSync, utimesSync } from "node:fs";
import { join, posix } from "node:path";
import { digest, sha256 } from "../../core/digest.js";
import { isWithin, stationsOf } from "../../formats/paths.js";
import { tryGit } from "../../git/git.js";
import { listTree, pathOf } from "../../git/repository.js";
import { listData } from "../../store/data-files.js";
import { resolvePath, statOf } from "../../store/files.js";
import { watchReads } from "../../store/reads.js";
import { nextTick } from "../../workspace/file-tools.js";
import type { Workspace } from "../../workspace/workspace.js";
import { isLockFile } from "../inputs/dependencies.js";
import { isOurFile, type ScorerSetup } from "../inputs/scorer-setup.js";

/** What a run of `prepare` went by. Paths are from the top of the checkout. */
export interface PrepareInputs {
  /** Each file that it read, with its time then. */
  files: Record<string, number>;
  /** The folders that it listed. */
  folders: string[];
  /** Where it wrote. */
  written: string[];
  digest: string;
}

/** An installer may only ask whether one of these exists. */
const MANIFEST =
  /(^|\/)(package\.json|pyproject\.toml|setup\.(py|cfg)|requirements[^/]*\.txt|Cargo\.toml|go\.mod|Gemfile|\.[\w.-]*(rc|version))$/;

/** Tells apart the runs of `prepare` that could never stand in for each other. */
export function prepareKey({ repository, settings }: ScorerSetup): string {
  const { PATH, NODE_ENV, VIRTUAL_ENV } = process.env;
  const machine = [process.version, PATH, NODE_ENV, VIRTUAL_ENV];
  return sha256(JSON.stringify([repository.folder, settings.prepare, settings.share, machine])).slice(0, 16);
}

async function digestOf({ repository, settings }: ScorerSetup, inputs: Omit<PrepareInputs, "digest">) {
  const tree = (await listTree(repository.top, repository.commit)).filter((entry) => !isOurFile(pathOf(entry)));
  const counted = tree.filter((entry) => {
    const path = pathOf(entry);
    // Reads of links and submodules are not seen.
    if (!entry.startsWith("100") || Object.hasOwn(inputs.files, path)) return true;
    return isLockFile(path) || MANIFEST.test(path) || inputs.written.some((made) => isWithin(path, made));
  });
  const folders = new Set(inputs.folders);
  const names = tree.flatMap((entry) => stationsOf(pathOf(entry)).filter((path) => folders.has(posix.dirname(path))));
  const data = settings.share.map((entry) => listData(resolvePath(repository.folder, entry)));
  return digest([counted, [...new Set(names)], data]);
}

export const areUnchanged = async (scorerSetup: ScorerSetup, inputs: PrepareInputs): Promise<boolean> =>
  inputs.digest === (await digestOf(scorerSetup, inputs));

/** Gives those files their old times, so that a build tool does not take what was kept for out of date. */
export async function restoreTimes(workspace: Workspace, { files }: PrepareInputs): Promise<void> {
  for (const [path, time] of Object.entries(files)) utimesSync(join(workspace.top, path), time / 1000, time / 1000);
  await workspace.git(["update-index", "-q", "--unmerged", "--refresh"]);
}

/** Runs `prepare`, and gives what it went by. Undefined if it may have read the owner's checkout, where nothing is watched. */
export async function watchPrepare(
  scorerSetup: ScorerSetup,
  workspace: Workspace,
  run: () => Promise<void>,
): Promise<PrepareInputs | undefined> {
  const { repository, settings } = scorerSetup;
  const tree = await listTree(repository.top, repository.commit);
  const files = tree.filter((entry) => entry.startsWith("100")).map(pathOf);
  const folders = [...new Set([".", ...files.flatMap((path) => stationsOf(path).slice(0, -1))])];
  const all = [...files, ...folders];
  const times = new Map(files.map((path) => [path, statOf(join(workspace.top, path))?.mtimeMs ?? 0]));
  const trial = workspace.scratch();
  const wereRead = watchReads([...all.map((path) => join(workspace.top, path)), trial]);
  await nextTick();
  readdirSync(trial);
  await run();
  const read = wereRead();
  rmdirSync(trial);
  await workspace.keepChanges();

  const names = await tryGit(workspace.top, ["grep", "--quiet", "-e", "HOLDSHORT_CHECKOUT"]);
  if (names.ok || ["HOLDSHORT_CHECKOUT", repository.top].some((way) => settings.prepare?.includes(way)))
    return undefined;
  // Where the file system notes no reads, anything may have been read.
  const seen = new Set(all.filter((_, at) => read[at] || !read.at(-1)));
  const inputs = {
    files: Object.fromEntries([...times].filter(([path]) => seen.has(path) && !isOurFile(path))),
    folders: folders.filter((path) => seen.has(path)),
    written: [...workspace.made.untracked, ...workspace.made.patched],
  };
  return { ...inputs, digest: await digestOf(scorerSetup, inputs) };
}
