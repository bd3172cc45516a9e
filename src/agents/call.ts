import { setTimeout as sleep } from "node:timers/promises";
import type { Caller } from "../core/caller.js";
import { clip, duration, oneLine } from "../core/wording.js";
import { interruption, plainRunner } from "../exec/plain-runner.js";
import { ProcessTag } from "../exec/process-tag.js";
import { howItEnded, succeeded } from "../exec/runner.js";
import type { Walls } from "../exec/sandbox-runner.js";
import { sandboxRunner } from "../exec/sandbox-runner.js";
import { objectsIn, sumAt, textAt } from "../formats/json.js";
import { endOfOutput } from "../formats/terminal-output.js";
import { git } from "../git/git.js";
import type { Agent } from "../plan/agent-name.js";
import { makeWorkFolder, removeFolder } from "../workspace/work-folder.js";
import { commandLine, HOSTS, type Said } from "./hosts.js";

export interface Call extends Caller {
  cwd: string;
  prompt: string;
  seconds: number;
  env?: NodeJS.ProcessEnv;
  /** Leaves a host's web tools on. */
  web?: boolean;
  /** The sandbox to start it in. */
  walls?: Walls;
}

export interface Answer extends Omit<Said, "error"> {
  text: string;
  /** All that it said itself. A host's stream also holds what its tools read, which is not its word. */
  said: string;
  /** What it was asked. */
  prompt: string;
  seconds: number;
  /** How it failed, as the rest of a sentence. */
  failure?: string;
  timedOut: boolean;
  /** It failed because its provider would not serve it just now. */
  limited: boolean;
}

const LIMIT =
  /usage[ _-]limit|rate[ _-]?limit(ed|_error|[ _](reached|exceeded))|hit your [\w -]*limit|(hour|weekly|daily|caller) limit reached|quota (exceeded|exhausted)|exceeded your [\w ]*quota|RESOURCE_EXHAUSTED|too many requests|overloaded_error/i;

/** A full disk, or a failing test of the user's own rate limiter, uses the same words. */
const NOT_THE_PROVIDER = /[Dd]isk quota|[Aa]ssert|\bFAIL|\b[Ee]xpected\b/;

/** The one way in which an agent is started: a fresh process, with its prompt on stdin. */
export async function callAgent(
  agent: Agent,
  { cwd, prompt, seconds, env, signal, web, walls }: Call,
): Promise<Answer> {
  const runner = walls ? sandboxRunner(walls, plainRunner) : plainRunner;
  const tag = new ProcessTag();
  const options = { cwd, input: prompt, seconds, env: { ...env, ...tag.env }, signal };
  const run = await runner.run(commandLine(agent, web), options).finally(() => tag.endAll());
  const objects = objectsIn(run.stdout);
  // A command of the user's may report its own spend, as members of a JSON object.
  const { error, text, ...spend }: Said =
    "command" in agent
      ? { tokens: sumAt(objects, "tokens"), cost: sumAt(objects, "cost_usd"), model: textAt(objects.at(-1), "model") }
      : HOSTS[agent.host].read(objects);
  const why = clip(oneLine(error ?? endOfOutput(run).split("\n").slice(-3).join(" ")), 400);
  const how = succeeded(run) ? error && "reported an error" : howItEnded(run);
  const failure = how && (why ? `${how}: ${why}` : how);
  const limited =
    Boolean(failure) && !run.timedOut && LIMIT.test(why) && (error !== undefined || !NOT_THE_PROVIDER.test(why));
  return {
    ...spend,
    prompt,
    text: text ?? run.stdout,
    said: text ?? `${run.stdout}\n${run.stderr}`,
    seconds: run.seconds,
    failure,
    timedOut: run.timedOut,
    limited,
  };
}

/** The time that was allowed ran out while a usage limit was being waited out. */
export class OutOfTime extends Error {}

const LONGEST_WAIT = 15 * 60;

function secondsToWait(failure: string, tries: number): number {
  const [, amount, unit = ""] = /(?:again|retry|resets?) (?:in|after) ([\d.]+) ?([smh])/i.exec(failure) ?? [];
  const named = Number(amount) * ({ m: 60, h: 3600 }[unit.toLowerCase()] ?? 1);
  return Math.min(LONGEST_WAIT, named > 0 ? Math.max(named, tries) : 5 * 3 ** tries);
}

export interface TimeBudget extends Caller {
  /** The seconds that may still be spent. */
  timeLeft(): number;
}

/** Calls again until the answer is something other than a usage limit. */
export async function waitingOutLimits(budget: TimeBudget, call: () => Promise<Answer>): Promise<Answer> {
  for (let tries = 0; ; tries++) {
    const answer = await call();
    if (!answer.limited) return answer;
    const seconds = Math.max(0, Math.min(secondsToWait(answer.failure ?? "", tries), budget.timeLeft()));
    budget.onProgress?.(`Waiting ${duration(seconds)} for a usage limit. The agent ${answer.failure}`);
    await sleep(seconds * 1000 + 1, undefined, { signal: budget.signal }).catch(() => Promise.reject(interruption()));
    if (budget.timeLeft() <= 0) throw new OutOfTime();
  }
}

/** Lends an empty folder. It is a repository, since some hosts refuse to start outside one. */
export async function inEmptyFolder<T>(use: (folder: string) => Promise<T>): Promise<T> {
  const folder = await makeWorkFolder();
  try {
    await git(folder, ["init", "--quiet", "--template="]);
    return await use(folder);
  } finally {
    await removeFolder(folder);
  }
}

/** Undefined when no call reported any. */
export const tokensOf = (answers: readonly { tokens?: number }[]): number | undefined => sumAt(answers, "tokens");
