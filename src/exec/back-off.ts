import type { Caller } from "../core/caller.js";
import { duration } from "../core/wording.js";
import { interruption } from "./plain-runner.js";
import { type Clock, systemClock } from "./time.js";

const LONGEST_WAIT = 15 * 60;

export interface TimeBudget extends Caller {
  /** The seconds that may still be spent. */
  timeLeft(): number;
  /** Ends all waiting, and nothing else. */
  giveUp?: AbortSignal;
  clock?: Clock;
  /** Is told as each wait starts. What it gives is called when the wait ends. */
  onWait?(wait: Wait): () => void;
}

export interface Wait {
  cause: string;
  seconds: number;
  /** How long the outage has lasted so far. */
  lasted: number;
}

/** Waits for something that is out of order, longer each time, and never past the budget. */
export class BackOff {
  #waits = 0;
  #began?: number;

  constructor(readonly budget: TimeBudget) {}

  /** False when there is no time to wait. `asked` is the seconds that the other side named. */
  async wait(forWhat: string, asked?: number): Promise<boolean> {
    const { budget } = this;
    const wanted = asked ? Math.max(asked, this.#waits) : 5 * 3 ** this.#waits;
    const seconds = Math.min(wanted, LONGEST_WAIT, budget.timeLeft());
    if (seconds <= 0 || budget.giveUp?.aborted) return false;
    this.#waits++;
    budget.onProgress?.(`Waiting ${duration(seconds)} for ${forWhat}`);
    const ends = AbortSignal.any([budget.signal, budget.giveUp].flatMap((signal) => signal ?? []));
    const clock = budget.clock ?? systemClock;
    this.#began ??= clock.now();
    const onEnd = budget.onWait?.({ cause: forWhat, seconds, lasted: clock.now() - this.#began });
    await clock.sleep(seconds, ends).catch(() => {});
    onEnd?.();
    if (budget.signal?.aborted) throw interruption();
    return !budget.giveUp?.aborted;
  }
}
