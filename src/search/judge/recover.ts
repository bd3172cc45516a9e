import { codeOf, Fault, messageOf } from "../../core/fault.js";
import { clip, oneLine } from "../../core/wording.js";
import { BackOff, type TimeBudget } from "../../exec/back-off.js";
import { saysDiskIsFull } from "../../exec/disturbance.js";
import { failedTest } from "../../scoring/run/test-run.js";
import { type Command, type LentScorer, QueuedTooLong, type ScorerQueue } from "../machine/scorer-queue.js";
import { newSeed } from "./compare.js";

/** The base itself could not be scored, for as long as the budget allowed. */
export class ScorerDown extends Error {}

/** How often work is tried while the base scores. After that, what keeps happening to it is its own doing. */
export const MOST_TRIES = 3;

/** Whether the machine refused something, as opposed to a fault of ours or of the plan's. */
export const isMachineFault = (thrown: unknown): boolean =>
  thrown instanceof Fault ? thrown.diagnostics[0]?.check === "environment" : Boolean(codeOf(thrown));

export const describeFault = (thrown: unknown): string => clip(oneLine(messageOf(thrown)), 300);

async function whyBaseFails(scorer: LentScorer, commands: ReadonlySet<Command>): Promise<string | undefined> {
  const { commit } = scorer.scoring.scorerSetup.repository;
  const seed = newSeed({ random: Math.random });
  const tested = commands.has("test") ? await scorer.scoring.test() : undefined;
  if (tested?.failure) return failedTest(tested).reason;
  const scored = commands.has("scorer") ? await scorer.measure(commit, seed) : undefined;
  if (scored && "status" in scored) return scored.reason;
  const heldOut = commands.has("holdout") ? await scorer.measureHeldOut?.(commit, seed) : undefined;
  // Its output may quote the hidden data.
  return heldOut && "status" in heldOut ? "The `holdout` command gave no valid score." : undefined;
}

export interface Steadily<T> {
  /** Whether a failure is so plainly the code's own that the base need not be asked. */
  isOwnFault?(result: T): boolean;
  /** Called before the first wait. */
  onOutage?(): Promise<void>;
}

/** Uses a scorer so that its own breakdowns, and the machine's, are never held against the code. */
export class SteadyScorer {
  constructor(
    readonly queue: ScorerQueue,
    readonly budget: TimeBudget & { assertUntouched(): void },
  ) {}

  /** Does the work. If a run failed and the base fails too, it waits for the base to score, and starts again. */
  async use<T>(work: (scorer: LentScorer) => Promise<T>, { isOwnFault, onOutage }: Steadily<T> = {}): Promise<T> {
    const backOff = new BackOff(this.budget);
    for (let tries = 1; ; ) {
      try {
        const { result, failed, disturbed } = await this.queue.use(async (scorer) => ({
          result: await work(scorer),
          ...scorer.trouble,
        }));
        if (failed.size > 0 && !isOwnFault?.(result) && (await this.waitIfDown(failed, onOutage, backOff))) continue;
        if (!disturbed || tries++ >= MOST_TRIES) return result;
        await this.queue.close();
      } catch (thrown) {
        if (thrown instanceof QueuedTooLong) throw new ScorerDown(thrown.message);
        if (this.budget.signal?.aborted || !saysDiskIsFull(messageOf(thrown))) throw thrown;
        await this.queue.close();
        if (!(await this.waitIfDown(undefined, onOutage, backOff)) && tries++ >= MOST_TRIES) throw thrown;
      }
    }
  }

  /** Returns once the base scores, and says whether that took a wait. */
  async waitIfDown(
    commands: ReadonlySet<Command> = new Set(["scorer"]),
    onOutage?: () => Promise<void>,
    backOff = new BackOff(this.budget),
  ): Promise<boolean> {
    let why = await this.#whyDown(commands);
    if (!why) return false;
    // Data that was changed is no outage, and waiting would not bring it back.
    this.budget.assertUntouched();
    await onOutage?.();
    for (; why; why = await this.#whyDown(commands)) {
      // What was learnt of the base meanwhile is worthless, and a full disk gets its room back.
      await this.queue.close();
      if (!(await backOff.wait(`the scorer, since the base fails too. ${why}`)))
        throw new ScorerDown(`The base itself no longer scores. ${why}`);
    }
    return true;
  }

  #whyDown(commands: ReadonlySet<Command>): Promise<string | undefined> {
    return this.queue
      .use((scorer) => whyBaseFails(scorer, commands))
      .catch((thrown) => {
        if (thrown instanceof QueuedTooLong) return thrown.message;
        // A `prepare` that fails in the new workspace is part of the outage.
        if (this.budget.signal?.aborted || !(thrown instanceof Fault || codeOf(thrown))) throw thrown;
        return `Its workspace could not be used: ${describeFault(thrown)}`;
      });
  }
}
