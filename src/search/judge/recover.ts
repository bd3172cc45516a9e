import type { Caller } from "../../core/caller.js";
import { diagnose, error } from "../../core/diagnostic.js";
import { codeOf, Fault, messageOf } from "../../core/fault.js";
import { clip, oneLine, sentence } from "../../core/wording.js";
import { BackOff, type TimeBudget } from "../../exec/back-off.js";
import { saysDiskIsFull } from "../../exec/runner.js";
import type { Matcher } from "../../formats/paths.js";
import type { Evaluator, Measure, PlanCommand, Ports, Scorer } from "../ports.js";
import { undecided, type Verdict } from "../verdict.js";
import { newSeed } from "./pairs.js";

// The one policy for what goes wrong through no fault of a commit: what is waited out, and what is tried again.

/** How often anything is tried while the machine seems well. */
export const MOST_TRIES = 3;

/** The base could not be scored, or the disk had no room, for as long as the budget allowed. */
export class Outage extends Fault {
  constructor(message: string, cause?: unknown) {
    super([diagnose("scorer-down", error(message, "Mend that, then run this again."))]);
    this.cause = cause;
  }
}

export interface Patience extends TimeBudget, Pick<Ports, "fullFolder"> {
  /** Throws if watched data has changed. That is no outage, and waiting would not bring it back. */
  assertUntouched(): void;
  /** Removes the workspaces that no worker is using, since they may be what fills the disk. */
  freeRoom(): Promise<unknown>;
}

/** For a command that someone is watching. It asks the base and tries again, but never waits. */
export const withoutWaiting = (caller: Caller): Patience => ({
  ...caller,
  timeLeft: () => 0,
  fullFolder: () => undefined,
  assertUntouched() {},
  async freeRoom() {},
});

const describe = (thrown: unknown) => clip(oneLine(messageOf(thrown)), 300);

/** Whether the machine refused something, as opposed to a fault of ours or of the plan's. */
const isMachineFault = (thrown: unknown) =>
  thrown instanceof Fault ? thrown.diagnostics[0]?.check === "environment" : Boolean(codeOf(thrown));

/** Why the machine refused the work. Anything else that was thrown is thrown on. */
export function machineFault({ signal }: Caller, thrown: unknown): string {
  if (signal?.aborted || !isMachineFault(thrown)) throw thrown;
  return `Its workspace could not be used: ${describe(thrown)}`;
}

function whyDiskIsFull({ fullFolder }: Patience): string | undefined {
  const folder = fullFolder();
  return folder && `There is no space left in ${folder}.`;
}

/** What to tell the owner, if a full disk caused this. The disks are tried, since git does not always say. */
function fullDiskBehind(patience: Patience, thrown: unknown): string | undefined {
  const saysSo = !(thrown instanceof Outage) && saysDiskIsFull(messageOf(thrown));
  if (patience.signal?.aborted || !(saysSo || isMachineFault(thrown))) return undefined;
  return whyDiskIsFull(patience) ?? (saysSo ? sentence(describe(thrown)) : undefined);
}

async function waitOnDisk(backOff: BackOff, why: string, cause?: unknown): Promise<void> {
  if (!(await backOff.wait(`room on the disk. ${why}`))) throw new Outage(`The disk stayed full. ${why}`, cause);
}

/** Does something again for as long as a full disk makes it fail, or for `mostWaits` waits. */
export async function waitingForRoom<T>(patience: Patience, act: () => T, mostWaits = Infinity): Promise<Awaited<T>> {
  const backOff = new BackOff(patience);
  for (let waits = 0; ; waits++) {
    try {
      return await act();
    } catch (thrown) {
      const why = waits < mostWaits && fullDiskBehind(patience, thrown);
      if (!why) throw thrown;
      await waitOnDisk(backOff, why, thrown);
    }
  }
}

/** Forgives the scorer one crash, so that a dropped connection does not cost a result. A broken control is never forgiven. */
export function forgivingOneCrash(measure: Measure): Measure {
  let forgiven = false;
  return async (commit, seed) => {
    const result = await measure(commit, seed);
    if (forgiven || !("status" in result) || result.status === "invalid") return result;
    forgiven = true;
    return measure(commit, seed);
  };
}

/** Judges again while the verdict is undecided, unless it is the budget that ran out. */
export async function untilDecided(judge: () => Promise<Verdict>): Promise<Verdict> {
  for (let tries = 1; ; tries++) {
    const verdict = await judge();
    if (verdict.kind !== "undecided" || verdict.cause === "budget" || tries >= MOST_TRIES) return verdict;
  }
}

interface Blame<T> {
  /** Whether a failure is so plainly the code's own that the base need not be asked. */
  isOwnFault?(result: T): boolean;
  /** Called when the base is found to fail too, before the first wait. */
  onOutage?(): Promise<void>;
}

/** Uses a scorer so that its own breakdowns, and the machine's, are never held against the code. */
export class Recovery<Lent extends Evaluator = Evaluator> {
  #writes?: Matcher;

  constructor(
    readonly scorer: Scorer<Lent>,
    readonly base: string,
    readonly patience: Patience,
  ) {}

  /** Gets a verdict that says something about the commit, if three tries can. */
  judge(work: (evaluator: Lent) => Promise<Verdict>, blame?: Blame<Verdict>): Promise<Verdict> {
    return untilDecided(() =>
      this.use(work, blame).catch((thrown) => undecided("machine", machineFault(this.patience, thrown))),
    );
  }

  /** Does the work. If a run failed and the base fails too, it waits for the base to score, and starts again. */
  async use<T>(work: (evaluator: Lent) => Promise<T>, { isOwnFault, onOutage }: Blame<T> = {}): Promise<T> {
    for (let tries = 1; ; ) {
      const { result, failed, disturbed } = await this.afresh(() => this.scorer.lend(work));
      if (failed.size > 0 && !isOwnFault?.(result) && (await this.#waitForBase(failed, onOutage))) continue;
      if (!disturbed || tries++ >= MOST_TRIES) return result;
      await this.scorer.close();
    }
  }

  /** Matches the files that the scorer and the test write. It is learnt once. */
  async writes(): Promise<Matcher> {
    this.#writes ??= await this.use((evaluator) => evaluator.learnWrites());
    return this.#writes;
  }

  /** Does work that the machine may refuse. The scorer then gets a new workspace, and after a full disk the work starts again. */
  async afresh<T>(work: () => Promise<T>): Promise<T> {
    for (let tries = 1; ; ) {
      try {
        return await work();
      } catch (thrown) {
        const wasFull = fullDiskBehind(this.patience, thrown);
        if (isMachineFault(thrown)) await this.scorer.close();
        if (!wasFull || (!(await this.waitForRoom()) && tries++ >= MOST_TRIES)) throw thrown;
      }
    }
  }

  /** Frees what room it can, and returns once the disks have some and the base scores. It says whether that took a wait. */
  async waitForRoom(): Promise<boolean> {
    const { patience } = this;
    await Promise.all([this.scorer.close(), patience.freeRoom()]);
    const backOff = new BackOff(patience);
    const wasFull = whyDiskIsFull(patience) !== undefined;
    for (let why = whyDiskIsFull(patience); why; why = whyDiskIsFull(patience)) await waitOnDisk(backOff, why);
    return (await this.#waitForBase(new Set(["scorer"]))) || wasFull;
  }

  /** Returns once these commands pass on the base, and says whether that took a wait. */
  async #waitForBase(commands: ReadonlySet<PlanCommand>, onOutage?: () => Promise<void>): Promise<boolean> {
    let why = await this.#whyBaseFails(commands);
    if (!why) return false;
    this.patience.assertUntouched();
    await onOutage?.();
    for (const backOff = new BackOff(this.patience); why; why = await this.#whyBaseFails(commands)) {
      // What was learnt of the base meanwhile is worthless, and a full disk gets its room back.
      await this.scorer.close();
      if (!(await backOff.wait(`the scorer, since the base fails too. ${why}`)))
        throw new Outage(`The base itself no longer scores. ${why}`);
    }
    return true;
  }

  async #whyBaseFails(commands: ReadonlySet<PlanCommand>): Promise<string | undefined> {
    const seed = newSeed({ random: Math.random });
    const ask = async ({ test, compare, measure, measureHeldOut }: Evaluator) => {
      const failure = commands.has("test") ? await test(this.base) : undefined;
      const scored = failure ?? (commands.has("scorer") ? await measure(this.base, seed) : undefined);
      if (scored && "status" in scored) return scored.reason;
      const reference = { commit: this.base, name: "the base" };
      const request = { commit: this.base, reference, seed, known: [], effort: 0 };
      const compared = commands.has("compare") ? await compare?.(request) : undefined;
      if (compared?.kind === "unknown") return compared.reason;
      const heldOut = commands.has("holdout") ? await measureHeldOut?.(this.base, seed) : undefined;
      // Its output may quote the hidden data.
      return heldOut && "status" in heldOut ? "The `holdout` command gave no valid score." : undefined;
    };
    try {
      return (await this.scorer.lend(ask)).result;
    } catch (thrown) {
      if (thrown instanceof Outage) throw thrown;
      // A `prepare` that fails in the new workspace is part of the outage.
      if (this.patience.signal?.aborted || !(thrown instanceof Fault || codeOf(thrown))) throw thrown;
      return `Its workspace could not be used: ${describe(thrown)}`;
    }
  }
}
