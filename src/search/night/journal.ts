import { type Patience, waitingForRoom } from "../judge/recover.js";
import type { Entry } from "../ledger/entries.js";
import { type History, requireStarted } from "../ledger/history.js";
import type { Ports } from "../ports.js";

/** A running search's ledger, and all that follows from it. A line that a full disk refuses is kept until it fits. */
export class Journal {
  history: History;
  readonly #unwritten: Entry[] = [];

  constructor(
    readonly ledger: Ports["ledger"],
    readonly patience: Patience,
    /** The seconds of the budget that are used. */
    readonly spent: () => number,
  ) {
    this.history = requireStarted(ledger.entries);
  }

  /** The history has the line at once. The promise settles when the disk has it too. */
  write(entry: Entry): Promise<void> {
    this.#unwritten.push({ ...entry, spent: Number(this.spent().toFixed(2)) });
    return waitingForRoom(this.patience, () => this.#flush());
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
