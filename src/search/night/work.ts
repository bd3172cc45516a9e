import type { Answer } from "../../agents/call.js";
import { waitingOutLimits } from "../../agents/limits.js";
import type { TimeBudget } from "../../exec/back-off.js";
import type { Change } from "../ledger/entries.js";
import type { Task, Worker } from "../ports.js";
import type { Pay } from "./spend-limit.js";

/** Pays a worker for one task, and waits out its provider's limits. */
export function work(worker: Worker, commit: string, task: Task, pay: Pay, time: TimeBudget): Promise<Answer> {
  return waitingOutLimits(time, async () => {
    const answer = await pay(worker.agent, (dollars) => worker.work(commit, { ...task, dollars }));
    // What a host wrote before its provider failed it has been paid for.
    const isWorthScoring = answer.limited && "host" in worker.agent && (await worker.hasEdits());
    return isWorthScoring ? { ...answer, limited: false, cutByHost: true } : answer;
  });
}

/** The limit that ended the worker, if one did. What it had written by then is still its work. */
export const limitReached = ({ timedOut, capped, cutByHost }: Answer): Change["cutAt"] =>
  timedOut ? "time" : capped ? "money" : cutByHost ? "host" : undefined;
