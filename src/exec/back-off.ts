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
}

/** Waits for something that is out of order, longer each time, and never past the budget. */
export class BackOff {
  #waits = 0;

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
    await (budget.clock ?? systemClock).sleep(seconds, ends).catch(() => {});
    if (budget.signal?.aborted) throw interruption();
    return !budget.giveUp?.aborted;
  }
}
