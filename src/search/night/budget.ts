import { meanOf } from "../../core/mean.js";
import { awake } from "../../exec/time.js";
import type { BaselineRecord } from "../../plan/record.js";
import type { Settings } from "../../plan/settings.js";
import type { History } from "../ledger/history.js";

/** A clear gain is confirmed in ten pairs. This leaves room for a lost one. */
const FINAL_RUNS = 26;

/** A search's time, in seconds. Its clock starts when it is made, and stands still while the machine is suspended. */
export class Budget {
  readonly #began = awake().seconds;

  constructor(
    readonly settings: Pick<Settings, "budget_hours" | "attempt_minutes">,
    readonly record: Pick<BaselineRecord, "seconds">,
    /** What earlier runs of the same search used. */
    readonly spentBefore: number,
  ) {}

  spent(): number {
    return this.spentBefore + awake().seconds - this.#began;
  }

  timeLeft(): number {
    return this.#whole() - this.spent();
  }

  /** Whether an attempt may begin, and still leave the time to confirm the best so far. */
  allowsAttempt(history: History): boolean {
    return this.timeLeft() > this.#reserve(history);
  }

  /** A confirmation may go as far past the budget as an attempt that began just before its end. */
  canPay(): boolean {
    return this.timeLeft() > -this.settings.attempt_minutes * 60;
  }

  /** A job keeps its place in a queue to the budget's end. One that is sent later gets an attempt's time. */
  queueSeconds(): number {
    return Math.max(this.timeLeft(), this.settings.attempt_minutes * 60);
  }

  #reserve({ isNoisy, best, finals }: History): number {
    if (!isNoisy || !best || finals.has(best.n)) return 0;
    return Math.min(this.#whole() / 2, FINAL_RUNS * meanOf(this.record.seconds));
  }

  #whole(): number {
    return this.settings.budget_hours * 3600;
  }
}
