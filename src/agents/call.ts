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
import { commandLine, type Start } from "./command-line.js";
import { HOSTS, type Said } from "./hosts.js";
import { LiveOutput } from "./live-output.js";
import { withPrivateHomes } from "./private-homes.js";
import { ranOutOfRoom, refusalOf, wasNotStarted } from "./refusal.js";

export interface Call extends Caller, Pick<Start, "web" | "mcp" | "dollars"> {
  cwd: string;
  prompt: string;
  seconds: number;
  env?: NodeJS.ProcessEnv;
  /** The sandbox to start it in. */
  policy?: SandboxPolicy;
  /** Gets a way to ask what the agent last said, for as long as it works. */
  onStart?(lastWords: () => string): void;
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
  /** Its program could not be started. */
  isGone?: boolean;
  /** It ended well, and only its few words told of a refusal. If it made an edit, they were about something else. */
  onlySaidSo?: boolean;
}

const NESTED = "bwrap --unshare-user --unshare-net --ro-bind / / true";

/** A figure below zero would give the budget back. */
const spentAt = (objects: Table[], key: string) =>
  sumAt(
    objects.filter((object) => Number(object[key]) >= 0),
    key,
  );

/** A refusal is told in a line or two. An answer has a verdict, a proposal or a note, or is longer. */
const isBare = (text: string) => text.length < 400 && !/TRIED:|\{\s*"/.test(text);

async function start(agent: Agent, call: Call, live: LiveOutput, policy?: SandboxPolicy, more?: NodeJS.ProcessEnv) {
  const { cwd, prompt, seconds, env, signal } = call;
  const runner = policy ? sandboxRunner(policy, plainRunner) : plainRunner;
  // Codex starts bubblewrap itself, which some systems deny inside another. One sandbox is enough.
  const nesting =
    policy && "host" in agent && agent.host === "codex" && (await runner.run(NESTED, { cwd, seconds: 60, signal }));
  const how = { ...call, scratch: env?.HOLDSHORT_SCRATCH, cannotNest: nesting ? !succeeded(nesting) : false };
  const tag = new ProcessTag();
  const options = { cwd, input: prompt, seconds, env: { ...env, ...more, ...tag.env }, signal };
  return runner
    .run(commandLine(agent, how), { ...options, onOutput: live.add, cutShort: live.stalled })
    .finally(() => tag.endAll());
}

/** The one way in which an agent is started: a fresh process, with its prompt on stdin. */
export async function callAgent(agent: Agent, call: Call): Promise<Answer> {
  const { prompt, policy } = call;
  const live = new LiveOutput(agent);
  call.onStart?.(() => live.lastWords);
  const started = policy
    ? withPrivateHomes(agent, policy, (...own) => start(agent, call, live, ...own))
    : start(agent, call, live);
  const run = await started.finally(() => live.close());
  const objects = objectsIn(run.stdout);
  // A command of the user's may report its own spend, as members of a JSON object.
  const {
    error: reported,
    status,
    text,
    ...spend
  }: Said = "command" in agent
    ? {
        tokens: spentAt(objects, "tokens"),
        cost: spentAt(objects, "cost_usd"),
        model: textAt(objects.at(-1), "model"),
      }
    : HOSTS[agent.host].read(objects, succeeded(run) ? [] : objectsIn(run.stderr));
  const waitedFor = succeeded(run) ? undefined : live.waitsFor;
  // A host that we ended reports only that.
  const error = (run.timedOut && waitedFor) || reported;
  const printed = endOfOutput(run).split("\n").slice(-3).join(" ");
  const why = clip(oneLine(error ?? waitedFor ?? printed), 400);
  const reply = text ?? `${run.stdout}\n${run.stderr}`;
  const told = succeeded(run) && !error && isBare(reply) ? refusalOf({}, reply) : undefined;
  // A host retries by itself, so an outage can take all its time.
  const isStalled = run.timedOut && "host" in agent && (waitedFor !== undefined || refusalOf({}, why) === "limited");
  const how = succeeded(run)
    ? error && "reported an error"
    : isStalled
      ? "kept waiting for its provider"
      : howItEnded(run);
  const failure = told ? `said: ${oneLine(reply)}` : how && (why ? `${how}: ${why}` : how);
  const heard =
    failure && (!run.timedOut || isStalled) && !spend.capped
      ? refusalOf({ status, error: error ?? waitedFor }, why)
      : undefined;
  const refusal = told ?? heard ?? (isStalled ? "limited" : undefined);
  // A connection does not outlast a suspension.
  const wasCutBySleep = Boolean(failure && run.suspended) && !run.timedOut && !spend.capped;
  return {
    ...spend,
    prompt,
    text: text ?? run.stdout,
    said: reply,
    seconds: run.seconds,
    failure,
    timedOut: run.timedOut,
    limited: refusal === "limited" || wasCutBySleep,
    cutByHost: ranOutOfRoom(error),
    signedOut: refusal === "signed-out",
    isGone: wasNotStarted(run.code, printed),
    onlySaidSo: told !== undefined,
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
