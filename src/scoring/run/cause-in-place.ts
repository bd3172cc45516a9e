import { mkdtempSync, realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { quote } from "../../core/wording.js";
import { succeeded } from "../../exec/runner.js";
import { isPresent } from "../../store/files.js";
import { copy } from "../../workspace/file-tools.js";
import { removeFolder } from "../../workspace/work-folder.js";
import { scorerPolicy } from "../sandbox/policies.js";
import { runScorer } from "./run-scorer.js";
import type { Score } from "./score.js";
import type { Scoring } from "./scoring.js";

/** Only a command that fails this soon is worth another run. */
const MOST_SECONDS = 10;

/** Whether the command passes in a copy of the workspace whose top folder has this name, under a short and plain path. */
async function passesIn(scoring: Scoring, call: { test?: boolean }, name: string): Promise<boolean> {
  const { workspace, scorerSetup, sandbox, options } = scoring;
  const home = realpathSync(mkdtempSync("/tmp/hs"));
  try {
    const top = join(home, name);
    await scoring.reset();
    await scoring.build();
    await copy(workspace.top, top);
    const folder = join(top, scorerSetup.repository.prefix);
    const scratch = mkdtempSync(join(home, "scratch-"));
    const policy = sandbox && scorerPolicy(sandbox, scorerSetup, { home, top, folder });
    const { signal } = options;
    const seconds = 3 * MOST_SECONDS;
    return succeeded(await runScorer(scorerSetup.settings, { ...call, cwd: folder, scratch, policy, signal, seconds }));
  } finally {
    await removeFolder(home);
  }
}

/** What to do, if the command fails only because of where its workspace lies. That is found out by running it elsewhere. */
export async function causeInPlace(
  scoring: Scoring,
  { run, isBuild }: Score,
  call: { test?: boolean } | undefined,
  output: string,
): Promise<string | undefined> {
  const { repository, settings } = scoring.scorerSetup;
  const [, sibling] = /(?<![\w.])(\.\.\/[\w./-]*\w)/.exec(output) ?? [];
  if (sibling && isPresent(join(repository.folder, sibling)) && !isPresent(join(scoring.workspace.folder, sibling)))
    return `It reaches for ${quote(sibling)}, which lies beside your checkout and not beside a workspace. Give its absolute path, and list that under \`watch\`.`;
  if (!call || isBuild || succeeded(run) || run.seconds > MOST_SECONDS || settings.launcher) return undefined;
  const own = basename(repository.top);
  if (!(await passesIn(scoring, call, own).catch(() => false))) return undefined;
  // A command that fails by chance would pass anywhere.
  if (!(await scoring.score(undefined, call)).failure)
    return "It passed when it was run again, so it fails by chance. Make it steady, and commit.";
  if (!(await passesIn(scoring, call, basename(scoring.workspace.top))))
    return `It passes only in a folder named ${quote(own)}, and a workspace has another name. Have it find its files by their path from itself, and commit.`;
  return `It passes in another folder, so it fails because of where workspaces lie: ${quote(dirname(scoring.workspace.home))}. Some tools pass over a path with a hidden folder, or cannot take a long one or a space. Set HOLDSHORT_WORK_DIR to a short, plain path, such as /var/tmp/holdshort.`;
}
