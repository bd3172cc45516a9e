import { type Answer, callAgent, waitingOutLimits } from "../../agents/call.js";
import type { TimeBudget } from "../../exec/back-off.js";
import type { SandboxPolicy } from "../../exec/sandbox-runner.js";
import type { Agent } from "../../plan/agent-name.js";
import { scratchEnvironment } from "../../scoring/run/run-scorer.js";
import type { ScoringWorkspace } from "../../scoring/run/scoring-workspace.js";
import { agentPolicy } from "../../scoring/sandbox/policies.js";
import { removeFolder } from "../../workspace/work-folder.js";
import type { Attempt } from "../ledger/entries.js";
import { hasEdits } from "../machine/changes.js";
import type { Pay } from "./spend-limit.js";

export interface Task {
  n: number;
  commit: string;
  prompt: string;
  seconds: number;
  pay: Pay;
}

export const workerPolicy = (
  { sandbox, scorerSetup, workspace }: ScoringWorkspace,
  scratch: string,
): SandboxPolicy | undefined =>
  sandbox && agentPolicy(sandbox, scorerSetup, { home: workspace.home, writable: [workspace.top, scratch] });

/** Sets a fresh worker on a clean copy of a commit. Its changes are left in the workspace. */
export function work(scoring: ScoringWorkspace, worker: Agent, task: Task, budget: TimeBudget): Promise<Answer> {
  return waitingOutLimits(budget, async () => {
    await scoring.reset(task.commit);
    const scratch = scoring.workspace.scratch();
    const call = {
      prompt: task.prompt,
      seconds: task.seconds,
      cwd: scoring.workspace.folder,
      env: { ...scratchEnvironment(scratch), HOLDSHORT_ATTEMPT: `${task.n}`, HOLDSHORT_ROLE: "worker" },
      policy: workerPolicy(scoring, scratch),
      signal: budget.signal,
    };
    const answer = await task
      .pay(worker, (dollars) => callAgent(worker, { ...call, dollars }))
      .finally(() => removeFolder(scratch));
    // What a host wrote before its provider failed it has been paid for.
    const isWorthScoring = answer.limited && "host" in worker && (await hasEdits(scoring));
    return isWorthScoring ? { ...answer, limited: false, cutByHost: true } : answer;
  });
}

/** The limit that ended the worker, if one did. What it had written by then is still its work. */
export const limitReached = ({ timedOut, capped, cutByHost }: Answer): Attempt["cutAt"] =>
  timedOut ? "time" : capped ? "money" : cutByHost ? "host" : undefined;
