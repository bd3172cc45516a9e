import type { Answer } from "../../agents/call.js";
import type { Agent } from "../../plan/agent-name.js";
import type { Change } from "../ledger/entries.js";
import type { Task, Worker } from "../ports.js";
import type { Pay } from "./spend-limit.js";

/** Pays one agent for one task. */
export async function work(worker: Worker, agent: Agent, commit: string, task: Task, pay: Pay): Promise<Answer> {
  const answer = await pay(agent, (dollars) => worker.work(agent, commit, { ...task, dollars }));
  const mayCount = answer.onlySaidSo || (answer.limited && "host" in agent);
  if (!mayCount || !(await worker.hasEdits())) return answer;
  // What a host wrote before its provider failed it has been paid for.
  return answer.onlySaidSo
    ? { ...answer, limited: false, signedOut: false, failure: undefined }
    : { ...answer, limited: false, timedOut: false, cutByHost: true };
}

/** The limit that ended the worker, if one did. What it had written by then is still its work. */
export const limitReached = ({ timedOut, capped, cutByHost }: Answer): Change["cutAt"] =>
  timedOut ? "time" : capped ? "money" : cutByHost ? "host" : undefined;
