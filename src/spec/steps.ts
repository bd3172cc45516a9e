import * as z from "zod/mini";
import { type Answer, callAgent, inEmptyFolder } from "../agents/call.js";
import { SignedOut, waitingOutLimits } from "../agents/limits.js";
import { VOTE } from "../agents/vote-shape.js";
import type { Caller } from "../core/caller.js";
import { environmentFault } from "../core/fault.js";
import type { Repository } from "../git/repository.js";
import type { Agent } from "../plan/agent-name.js";
import type { Ledger, LineShapes } from "../store/ledger.js";
import { Workspace } from "../workspace/workspace.js";
import type { SpecStop, TokenUse } from "./public.js";
import type { Spec } from "./schema.js";

export const CALL_MINUTES = 30;
export const RESUME = "Mend that, and run this again. It goes on from where it stopped.";

// The lines of a spec's ledger. Users keep these files, so a member may be added but never changed.
export type SpecEntry =
  | { type: "start"; identity: string; commit?: string; oracle: string }
  | { type: "step"; key: string; value: unknown; tokens?: number; estimated?: true }
  | { type: "stop"; stop: SpecStop };

const text = z.string();
const PROPOSAL = z.looseObject({ files: z.record(text, text), gaps: z.array(text), mechanism: text });
const RULING = z.looseObject({
  passed: z.boolean(),
  clauses: z.array(z.looseObject({ clause: text })),
  output: z.optional(text),
});
const step = (key: RegExp, value: z.core.$ZodType) =>
  z.looseObject({ key: text.check(z.regex(key)), value, tokens: z.optional(z.number()) });

export const SPEC_LINES: LineShapes<SpecEntry> = {
  start: z.looseObject({ identity: text, oracle: text, commit: z.optional(text) }),
  step: z.union([
    step(/ route$/, z.union([text, PROPOSAL])),
    step(/ skeptic /, VOTE),
    step(/ oracle$/, RULING),
    step(/ share$/, z.array(text)),
    step(/ reopen$/, z.boolean()),
  ]),
  stop: z.looseObject({ stop: text }),
};

export interface SpecSearch extends Caller {
  spec: Spec;
  ledger: Ledger<SpecEntry>;
  worker: Agent;
  skeptic: Agent;
  /** Set under `worktree` isolation. */
  repository?: Repository;
  env: { HOLDSHORT_SPEC_DIR: string };
}

/** Lends a folder that nothing has used: a clean checkout where there is a repository, else an empty one. */
export async function inFreshFolder<T>(
  repository: Repository | undefined,
  use: (folder: string) => Promise<T>,
): Promise<T> {
  if (!repository) return inEmptyFolder(use);
  const workspace = await Workspace.create(repository);
  return use(workspace.folder).finally(() => workspace.remove());
}

export interface Question<T> {
  role: "route" | "skeptic" | "reopen" | "share";
  prompt: string;
  env?: NodeJS.ProcessEnv;
  /** Called with the agent's folder before it starts. What it returns reads the answer. */
  reader(folder: string): (answer: Answer) => T;
}

/**
 * Does each step of a search once. A step that the ledger has is not done again,
 * so a killed search, run anew from its first round, arrives where it was with all its counts.
 */
export class Steps {
  readonly spend: TokenUse = { calls: 0, tokens: 0, estimated: 0 };
  readonly #doubtful: SpecEntry[] = [];
  readonly #known: Map<string, SpecEntry & { type: "step" }>;

  constructor(readonly search: SpecSearch) {
    this.#known = new Map(
      search.ledger.entries.flatMap((entry) => (entry.type === "step" ? [[entry.key, entry]] : [])),
    );
  }

  get isOverBudget(): boolean {
    return this.spend.tokens >= (this.search.spec.stopping.budgetTokens ?? Number.POSITIVE_INFINITY);
  }

  /** A step that `isInDoubt` is written down only by `keepDoubtful`. Until then, another run would do it again. */
  async once<T>(
    key: string,
    work: () => Promise<{ value: T; tokens?: number; estimated?: true }>,
    isInDoubt?: () => boolean,
  ): Promise<T> {
    const entry = this.#known.get(key) ?? { type: "step" as const, key, ...(await work()) };
    if (isInDoubt?.()) this.#doubtful.push(entry);
    else if (!this.#known.has(key)) this.search.ledger.append(entry);
    if (entry.tokens !== undefined) {
      this.spend.calls++;
      this.spend.tokens += entry.tokens;
      this.spend.estimated += Number(Boolean(entry.estimated));
    }
    return entry.value as T;
  }

  ask<T>(key: string, question: Question<T>, isInDoubt?: () => boolean): Promise<T> {
    return this.once(key, () => this.call(question), isInDoubt);
  }

  keepDoubtful(): void {
    for (const entry of this.#doubtful.splice(0)) this.search.ledger.append(entry);
  }

  /** Asks a fresh agent, in a fresh folder. */
  async call<T>({ role, prompt, env, reader }: Question<T>): Promise<{ value: T; tokens: number; estimated?: true }> {
    const { spec, worker, skeptic, repository, signal, onProgress } = this.search;
    const call = {
      prompt,
      signal,
      seconds: CALL_MINUTES * 60,
      web: spec.toolPolicy.webSearch !== "none",
      env: { ...this.search.env, ...env, HOLDSHORT_ROLE: role },
    };
    let value: T | undefined;
    const answer = await waitingOutLimits({ signal, onProgress, timeLeft: () => Number.POSITIVE_INFINITY }, () =>
      inFreshFolder(role === "route" ? repository : undefined, async (cwd) => {
        const read = reader(cwd);
        const answered = await callAgent(role === "route" ? worker : skeptic, { ...call, cwd });
        value = read(answered);
        return answered;
      }),
    ).catch((thrown) => {
      // Exit code 1 would say that the problem has no solution.
      throw thrown instanceof SignedOut ? environmentFault(thrown.message, RESUME) : thrown;
    });
    // Unknown is not zero: a budget has to bind agents that report nothing, too.
    const guess = { tokens: Math.ceil((prompt.length + answer.text.length) / 4), estimated: true as const };
    return { value: value as T, ...(answer.tokens === undefined ? guess : { tokens: answer.tokens }) };
  }

  /** Works through the items, so many at a time. The budget is read between batches, so the list may come back short. */
  async inBatches<Item, T>(items: readonly Item[], work: (item: Item) => Promise<T>): Promise<T[]> {
    const size = this.search.spec.search.maxConcurrentAgents;
    const results: T[] = [];
    for (let from = 0; from < items.length && !this.isOverBudget; from += size) {
      // All of a batch settle before a failure is passed on, so that none writes to a closed ledger.
      for (const settled of await Promise.allSettled(items.slice(from, from + size).map(work))) {
        if (settled.status === "rejected") throw settled.reason;
        results.push(settled.value);
      }
    }
    return results;
  }
}
