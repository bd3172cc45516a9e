import { randomBytes } from "node:crypto";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../../core/fault.js";
import { sentence } from "../../core/wording.js";
import { BackOff, type TimeBudget } from "../../exec/back-off.js";
import { saysDiskIsFull } from "../../exec/disturbance.js";
import { describeFault, isMachineFault, ScorerDown } from "../judge/recover.js";

/** Git needs about this much for a small commit. */
const TRIAL_BYTES = 256 * 1024;
/** A worker's own files may be what fills the disk, so they are not held on to for long. */
const WAITS_WITH_WORK = 4;

function isFull(folder: string): boolean {
  const trial = join(folder, `holdshort-room-${process.pid}`);
  try {
    writeFileSync(trial, randomBytes(TRIAL_BYTES));
    return false;
  } catch (thrown) {
    return saysDiskIsFull(messageOf(thrown));
  } finally {
    rmSync(trial, { force: true });
  }
}

/** Waits for room on the disks that a search writes to. They are tried, since git does not always say why it failed. */
export class Room {
  constructor(
    readonly folders: readonly string[],
    readonly budget: TimeBudget,
  ) {}

  /** What to tell the owner, if it was a full disk that caused this. */
  explain(thrown: unknown): string | undefined {
    if (!isMachineFault(thrown) && !saysDiskIsFull(messageOf(thrown))) return undefined;
    const full = this.folders.find(isFull);
    if (full) return `There is no space left in ${full}.`;
    return saysDiskIsFull(messageOf(thrown)) ? sentence(describeFault(thrown)) : undefined;
  }

  /** Does something that no attempt has had a hand in, again and again while a disk is full. */
  waitingFor<T>(act: () => Promise<T>): Promise<T> {
    return this.#retry(act, Number.POSITIVE_INFINITY);
  }

  /** The same for a worker's finished change, but only for a few minutes. */
  holdingOn<T>(act: () => Promise<T>): Promise<T> {
    return this.#retry(act, WAITS_WITH_WORK);
  }

  /** Returns once each disk has room, and says whether that took a wait. */
  async waitIfFull(): Promise<boolean> {
    const backOff = new BackOff(this.budget);
    for (let waited = false; ; waited = true) {
      const full = this.folders.find(isFull);
      if (!full) return waited;
      await this.#wait(backOff, `There is no space left in ${full}.`);
    }
  }

  async #retry<T>(act: () => Promise<T>, mostWaits: number): Promise<T> {
    const backOff = new BackOff(this.budget);
    for (let waits = 0; ; waits++) {
      try {
        return await act();
      } catch (thrown) {
        const why = waits < mostWaits && !this.budget.signal?.aborted && this.explain(thrown);
        if (!why) throw thrown;
        await this.#wait(backOff, why);
      }
    }
  }

  async #wait(backOff: BackOff, why: string): Promise<void> {
    if (!(await backOff.wait(`room on the disk. ${why}`))) throw new ScorerDown(`The disk stayed full. ${why}`);
  }
}
