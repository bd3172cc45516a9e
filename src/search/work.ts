import { type Answer, callAgent, type Patience, waitingOutLimits } from "../agents/call.js";
import type { Bench } from "../measure/bench.js";
import { scratchEnvironment } from "../measure/run-scorer.js";
import type { Agent } from "../plan/agent-name.js";
import { type Change, changesIn, isLinkToOutside } from "../system/snapshot.js";
import { removeFolder } from "../system/work-folder.js";
import { quote, some } from "../text/printable.js";

export interface Task {
  n: number;
  commit: string;
  prompt: string;
  seconds: number;
}

/** Sets a fresh worker on a clean copy of a commit, and returns what it said and what it changed. */
export async function work(
  bench: Bench,
  worker: Agent,
  task: Task,
  patience: Patience,
): Promise<{ answer: Answer; changes: Change[] }> {
  const answer = await waitingOutLimits(patience, async () => {
    await bench.reset(task.commit);
    const scratch = bench.workspace.scratch();
    const env = { ...scratchEnvironment(scratch), HOLDSHORT_ATTEMPT: `${task.n}`, HOLDSHORT_ROLE: "worker" };
    const called = callAgent(worker, { ...task, cwd: bench.workspace.folder, env, signal: patience.signal });
    return called.finally(() => removeFolder(scratch));
  });
  return { answer, changes: answer.failure ? [] : await changesIn(bench.workspace) };
}

/** Whether a path, given from the top of the checkout, is the worker's to change. */
export function mayChange({ harness }: Bench, path: string): boolean {
  const { prefix } = harness.repository;
  return path.startsWith(prefix) && harness.isEditable(path.slice(prefix.length));
}

/** Why these changes are not allowed, if they are not. */
export function trespass(bench: Bench, paths: readonly string[]): string | undefined {
  const frozen = paths.filter((path) => !mayChange(bench, path));
  if (frozen.length > 0) return `It changed what is not editable: ${some(frozen)}.`;
  const nested = paths.find(
    (path) => path.endsWith("/") || bench.workspace.submodules.filled.has(`${bench.workspace.top}/${path}`),
  );
  if (nested) return `It made or changed ${quote(nested)}, which is a git repository of its own.`;
  const link = paths.find((path) => isLinkToOutside(bench.workspace.top, path));
  return link && `It left a link that leads outside: ${quote(link)}.`;
}
