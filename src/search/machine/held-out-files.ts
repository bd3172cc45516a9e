import { records } from "../../git/git.js";
import { isOurFile } from "../../scoring/inputs/scorer-setup.js";
import type { ScoringWorkspace } from "../../scoring/run/scoring-workspace.js";
import { relativePath } from "../../store/files.js";

/** Every report of a search with a held-out score has these words. */
const IN_A_REPORT = "Held-out score: ";

/** The committed plans, ledgers and reports, any of which may hold held-out numbers. Paths are from the top. */
export async function heldOutFiles({ workspace, scorerSetup }: ScoringWorkspace): Promise<string[]> {
  const plan = relativePath(scorerSetup.repository.top, scorerSetup.planFile);
  const tracked = records(await workspace.git(["ls-files", "-z"]));
  const search = ["grep", "-lz", "--fixed-strings", IN_A_REPORT, "--", "*.md", "*.html", "*.htm"];
  const reports = records(await workspace.git(search).catch(() => ""));
  return tracked.filter((path) => path === plan || isOurFile(path) || reports.includes(path));
}
