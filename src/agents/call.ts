import type { Caller } from "../core/caller.js";
import { clip, oneLine } from "../core/wording.js";
import { plainRunner } from "../exec/plain-runner.js";
import { ProcessTag } from "../exec/process-tag.js";
import { howItEnded, succeeded } from "../exec/runner.js";
import { type SandboxPolicy, sandboxRunner } from "../exec/sandbox-runner.js";
import { objectsIn, sumAt, textAt } from "../formats/json.js";
import { endOfOutput } from "../formats/terminal-output.js";
import type { Table } from "../formats/toml.js";
import { git } from "../git/git.js";
import type { Agent } from "../plan/agent-name.js";
import { makeWorkFolder, removeFolder } from "../workspace/work-folder.js";
import { commandLine, HOSTS, type Said } from "./hosts.js";
import { ranOutOfRoom, refusalOf } from "./refusal.js";

export interface Call extends Caller {
  cwd: string;
  prompt: string;
  seconds: number;
  env?: NodeJS.ProcessEnv;
  /** Leaves a host's web tools on. */
  web?: boolean;
  /** The sandbox to start it in. */
  policy?: SandboxPolicy;
  /** The most that it may cost, where its host takes a cap. */
  dollars?: number;
}

export interface Answer extends Omit<Said, "error" | "status"> {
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
  signedOut?: boolean;
  /** It failed at a limit of its host's, such as its context or its turns. */
  cutByHost?: boolean;
}

/** A figure below zero would give the budget back. */
const spentAt = (objects: Table[], key: string) =>
  sumAt(
    objects.filter((object) => Number(object[key]) >= 0),
    key,
  );

/** The one way in which an agent is started: a fresh process, with its prompt on stdin. */
export async function callAgent(
  agent: Agent,
  { cwd, prompt, seconds, env, signal, web, policy, dollars }: Call,
): Promise<Answer> {
  const runner = policy ? sandboxRunner(policy, plainRunner) : plainRunner;
  const tag = new ProcessTag();
  const options = { cwd, input: prompt, seconds, env: { ...env, ...tag.env }, signal };
  const run = await runner.run(commandLine(agent, web, dollars), options).finally(() => tag.endAll());
  const objects = objectsIn(run.stdout);
  // A command of the user's may report its own spend, as members of a JSON object.
  const { error, status, text, ...spend }: Said =
    "command" in agent
      ? {
          tokens: spentAt(objects, "tokens"),
          cost: spentAt(objects, "cost_usd"),
          model: textAt(objects.at(-1), "model"),
        }
      : HOSTS[agent.host].read(objects, succeeded(run) ? [] : objectsIn(run.stderr));
  const why = clip(oneLine(error ?? endOfOutput(run).split("\n").slice(-3).join(" ")), 400);
  const how = succeeded(run) ? error && "reported an error" : howItEnded(run);
  const failure = how && (why ? `${how}: ${why}` : how);
  // A host retries by itself, so an outage can take all its time.
  const isStalled = run.timedOut && "host" in agent && refusalOf({}, why) === "limited";
  const refusal = failure && !run.timedOut && !spend.capped ? refusalOf({ status, error }, why) : undefined;
  // A connection does not outlast a suspension.
  const wasCutBySleep = Boolean(failure && run.suspended) && !run.timedOut && !spend.capped;
  return {
    ...spend,
    prompt,
    text: text ?? run.stdout,
    said: text ?? `${run.stdout}\n${run.stderr}`,
    seconds: run.seconds,
    failure,
    timedOut: run.timedOut,
    limited: refusal === "limited" || isStalled || wasCutBySleep,
    cutByHost: ranOutOfRoom(error),
    signedOut: refusal === "signed-out",
  };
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
