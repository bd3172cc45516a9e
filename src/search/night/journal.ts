import { messageOf } from "../../core/fault.js";
import { BackOff, type TimeBudget } from "../../exec/back-off.js";
import { saysDiskIsFull } from "../../exec/disturbance.js";
import type { Ledger } from "../../store/ledger.js";
import type { Attempt, Entry } from "../ledger/entries.js";
import { type History, requireStarted } from "../ledger/history.js";

/** A running search's ledger, and all that follows from it. A line that a full disk refuses is kept until it fits. */
export class Journal {
  history: History;
  readonly #unwritten: Entry[] = [];

  constructor(
    readonly ledger: Ledger<Entry>,
    readonly budget: TimeBudget & { spent(): number },
  ) {
    this.history = requireStarted(ledger.entries);
  }

  /** The history has the line at once. The promise settles when the disk has it too. */
  async write(entry: Entry): Promise<void> {
    this.#unwritten.push({ ...entry, spent: Number(this.budget.spent().toFixed(2)) });
    const backOff = new BackOff(this.budget);
    for (;;) {
      try {
        return this.#flush();
      } catch (thrown) {
        const why = messageOf(thrown);
        if (!saysDiskIsFull(why) || !(await backOff.wait(`room on the disk. ${why}`))) throw thrown;
      }
    }
  }

  /** Takes back these verdicts. Each change is judged again, under its number. */
  async reopen(attempts: readonly Attempt[]): Promise<void> {
    for (const { n, parent, commit, tree, tried, dropped, cutAt, checkoutChanged } of attempts)
      if (commit)
        await this.write({ type: "unjudged", n, parent, commit, tree, tried, dropped, cutAt, checkoutChanged });
  }

  /** Gives back each verdict that was taken back and not replaced, so that no attempt goes missing. */
  async restore(): Promise<void> {
    for (const { n } of this.history.unfinished) {
      const verdict = this.ledger.entries.findLast((entry) => entry.type === "attempt" && entry.n === n);
      if (verdict) await this.write(verdict);
    }
  }

  #flush(): void {
    try {
      for (const entry of [...this.#unwritten]) {
        this.ledger.append(entry);
        this.#unwritten.shift();
      }
    } finally {
      this.history = requireStarted([...this.ledger.entries, ...this.#unwritten]);
    }
  }
}
