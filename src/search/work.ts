import { type Answer, callAgent, type TimeBudget, waitingOutLimits } from "../agents/call.js";
import { quote, some } from "../core/wording.js";
import type { Walls } from "../exec/sandbox-runner.js";
import type { Matcher } from "../formats/paths.js";
import type { Agent } from "../plan/agent-name.js";
import { scratchEnvironment } from "../scoring/run-scorer.js";
import type { ScoringWorkspace } from "../scoring/scoring-workspace.js";
import { agentWalls } from "../scoring/walls.js";
import { type Change, changesIn, isLinkToOutside } from "../workspace/snapshot.js";
import { removeFolder } from "../workspace/work-folder.js";

export interface Task {
  n: number;
  commit: string;
  prompt: string;
  seconds: number;
}

export const workerWalls = (
  { sandbox, scorerSetup, workspace }: ScoringWorkspace,
  scratch: string,
): Walls | undefined =>
  sandbox && agentWalls(sandbox, scorerSetup, { home: workspace.home, writable: [workspace.top, scratch] });

/** Sets a fresh worker on a clean copy of a commit, and returns what it said and what it changed. */
export async function work(
  scoring: ScoringWorkspace,
  worker: Agent,
  task: Task,
  budget: TimeBudget,
): Promise<{ answer: Answer; changes: Change[] }> {
  const answer = await waitingOutLimits(budget, async () => {
    await scoring.reset(task.commit);
    const scratch = scoring.workspace.scratch();
    const env = { ...scratchEnvironment(scratch), HOLDSHORT_ATTEMPT: `${task.n}`, HOLDSHORT_ROLE: "worker" };
    const called = callAgent(worker, {
      ...task,
      cwd: scoring.workspace.folder,
      env,
      walls: workerWalls(scoring, scratch),
      signal: budget.signal,
    });
    return called.finally(() => removeFolder(scratch));
  });
  return { answer, changes: answer.failure ? [] : await changesIn(scoring.workspace) };
}

/** Whether a path, given from the top of the checkout, is the worker's to change. */
export function mayChange({ scorerSetup }: ScoringWorkspace, path: string): boolean {
  const { prefix } = scorerSetup.repository;
  return path.startsWith(prefix) && scorerSetup.isEditable(path.slice(prefix.length));
}

/** Why these changes are not allowed, if they are not. */
export function whyNotAllowed(scoring: ScoringWorkspace, paths: readonly string[]): string | undefined {
  const frozen = paths.filter((path) => !mayChange(scoring, path));
  if (frozen.length > 0) return `It changed what is not editable: ${some(frozen)}.`;
  const nested = paths.find(
    (path) => path.endsWith("/") || scoring.workspace.submodules.filled.has(`${scoring.workspace.top}/${path}`),
  );
  if (nested) return `It made or changed ${quote(nested)}, which is a git repository of its own.`;
  const link = paths.find((path) => isLinkToOutside(scoring.workspace.top, path));
  return link && `It left a link that leads outside: ${quote(link)}.`;
}

/** The changed paths, less what the scorer itself writes, which is left behind by merely running it. */
export async function withoutLitter(
  scoring: ScoringWorkspace,
  changes: readonly Change[],
  scorersWrites: () => Promise<Matcher>,
): Promise<string[]> {
  const doubtful = changes.filter(({ path, added }) => added || !mayChange(scoring, path));
  const isScorers = doubtful.length > 0 ? await scorersWrites() : () => false;
  const litter = new Set(doubtful.map(({ path }) => path).filter(isScorers));
  return changes.map(({ path }) => path).filter((path) => !litter.has(path));
}
