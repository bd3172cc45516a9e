import { closeSync, openSync, readSync } from "node:fs";
import { join } from "node:path";
import { clip } from "../../core/wording.js";
import { masked } from "../../exec/secrets.js";
import { failingLines, failureExcerpt } from "../../formats/failing-lines.js";
import type { Score } from "../../scoring/run/score.js";
import type { ScoringWorkspace } from "../../scoring/run/scoring-workspace.js";
import type { Failure } from "../../scoring/run/validate.js";
import { isPlainFile, statOf } from "../../store/files.js";
import { changesIn } from "../../workspace/snapshot.js";

const [MOST_LOGS, LOG_BYTES] = [20, 200_000];

function endOf(path: string): string {
  const [bytes, descriptor] = [Buffer.alloc(LOG_BYTES), openSync(path, "r")];
  const length = readSync(descriptor, bytes, 0, LOG_BYTES, Math.max(0, (statOf(path)?.size ?? 0) - LOG_BYTES));
  closeSync(descriptor);
  return bytes.subarray(0, length).includes(0) ? "" : masked(bytes.toString("utf8", 0, length));
}

/** The text files that the last run wrote in the workspace, or in a folder that it made there. */
async function logsIn({ workspace }: ScoringWorkspace): Promise<{ path: string; text: string }[]> {
  const written = (await changesIn(workspace, { ignored: "traditional" })).filter(({ added }) => added);
  const likely = written.map(({ path }) => path).sort((a, b) => Number(/log/.test(b)) - Number(/log/.test(a)));
  return likely
    .filter((path) => isPlainFile(join(workspace.top, path)))
    .slice(0, MOST_LOGS)
    .map((path) => ({ path, text: endOf(join(workspace.top, path)) }));
}

/** Adds the failed test's report or the traceback, even if the command sent it to a file. */
export async function withDetail(scoring: ScoringWorkspace, { run }: Score, failure: Failure): Promise<Failure> {
  if (failure.status !== "rejected") return failure;
  const detail = failureExcerpt(`${run.stdout}\n${run.stderr}`);
  if (detail || run.timedOut) return { ...failure, detail };
  for (const { path, text } of await logsIn(scoring)) {
    const logged = failureExcerpt(text);
    const said = logged && clip(failingLines({ stdout: text, stderr: "" }), 200);
    if (logged) return { ...failure, reason: `${failure.reason} In ${path}: ${said}`, detail: logged };
  }
  return failure;
}
