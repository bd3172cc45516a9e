import type { Clock } from "../../exec/time.js";
import type { Settings } from "../../plan/settings.js";

/** A search's time, in seconds. It is counted from when this is made. */
export class Budget {
  readonly #began: number;

  constructor(
    readonly settings: Pick<Settings, "budget_hours" | "attempt_minutes">,
    readonly clock: Clock,
    /** What earlier runs of the same search used. */
    spentBefore: number,
  ) {
    this.#began = clock.now() - spentBefore;
  }

  spent(): number {
    return this.clock.now() - this.#began;
  }

  timeLeft(): number {
    return this.settings.budget_hours * 3600 - this.spent();
  }

  /** A confirmation may go as far past the budget as an attempt that began just before its end. */
  canPay(): boolean {
    return this.timeLeft() > -this.settings.attempt_minutes * 60;
  }

  /** A job keeps its place in a queue to the budget's end. One that is sent later gets an attempt's time. */
  queueSeconds(): number {
    return Math.max(this.timeLeft(), this.settings.attempt_minutes * 60);
  }
}
