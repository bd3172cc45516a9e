import type { Caller } from "../../core/caller.js";
import { some } from "../../core/wording.js";
import type { TimeBudget } from "../../exec/back-off.js";
import type { ScorerSetup } from "../../scoring/inputs/scorer-setup.js";
import { ScoringWorkspace } from "../../scoring/run/scoring-workspace.js";
import type { Ledger } from "../../store/ledger.js";
import { workRoot } from "../../workspace/work-folder.js";
import { describeFault, isMachineFault, MOST_TRIES, SteadyScorer } from "../judge/recover.js";
import { spentOn } from "../ledger/cost.js";
import type { Attempt, Begun, Entry } from "../ledger/entries.js";
import { requireStarted, wasUnheard } from "../ledger/history.js";
import { CheckoutWatch } from "../machine/checkout-watch.js";
import type { DataWatch } from "../machine/data-watch.js";
import { Room } from "../machine/disk-space.js";
import { ScorerQueue } from "../machine/scorer-queue.js";
import { attemptLines, statusLine } from "../report/progress.js";
import { makeAttempt } from "./attempt.js";
import { Budget } from "./budget.js";
import { Confirmations } from "./confirm.js";
import { Journal } from "./journal.js";
import type { Lane } from "./lane.js";
import { type Ending, endingFrom, endingOf } from "./next.js";
import { pickParent } from "./parent.js";
import { OutOfMoney, Purse } from "./spend-limit.js";

export interface SearchSetup extends Caller, Pick<Lane, "record" | "worker" | "skeptic" | "guidance"> {
  scorerSetup: ScorerSetup;
  ledger: Ledger<Entry>;
  watch: DataWatch;
  /** The most attempts that the whole ledger may hold. */
  attempts?: number;
  /** Gets one line that says what is going on now, about once a second. */
  onStatus?(line: string): void;
}

class Tampered extends Error {}

/** The run loop. All that it knows is in the ledger, so it can be killed between any two lines. */
export class Search {
  readonly #halt = new AbortController();
  readonly #giveUp = new AbortController();
  readonly #budget: Budget;
  readonly #shared: TimeBudget & Pick<Lane, "journal" | "purse" | "room" | "checkout" | "assertUntouched">;
  readonly #confirmations: Confirmations;
  /** What each attempt under way is doing. */
  readonly #active = new Map<number, string>();
  readonly #scorers: SteadyScorer[] = [];
  /** The worker's workspace in each lane. */
  readonly #workspaces: (ScoringWorkspace | undefined)[] = [];
  /** The changes that earlier runs left waiting. They need no worker, so they are judged whatever is left of the hours. */
  #inherited = new Set<number>();
  /** An end that the ledger does not show, which a lane has met. */
  #met?: Ending;

  constructor(readonly setup: SearchSetup) {
    const { scorerSetup, ledger, record, onProgress } = setup;
    const budget = new Budget(scorerSetup.settings, record, requireStarted(ledger.entries).spent);
    const signal = AbortSignal.any([this.#halt.signal, ...(setup.signal ? [setup.signal] : [])]);
    const time = {
      signal,
      giveUp: this.#giveUp.signal,
      onProgress,
      timeLeft: () => budget.timeLeft(),
      spent: () => budget.spent(),
    };
    const journal = new Journal(ledger, time);
    const assertUntouched = () => {
      const changed = setup.watch.changedSince(journal.history.start.watched);
      if (changed.length > 0) throw new Tampered(some(changed));
    };
    const purse = new Purse(journal, scorerSetup.settings.parallel, () => this.#ending() !== undefined);
    const { gitDir, top } = scorerSetup.repository;
    const room = new Room([gitDir, workRoot(top)], time);
    this.#budget = budget;
    this.#shared = { ...time, journal, purse, room, assertUntouched, checkout: new CheckoutWatch(scorerSetup) };
    this.#confirmations = new Confirmations(journal, budget, this.#shared);
  }

  async run(): Promise<void> {
    const ticker = setInterval(() => this.#showStatus(), 1000);
    try {
      const [stop, reason] = await this.#search().catch((thrown): Ending => {
        if (thrown instanceof Tampered)
          return ["tampered", `${thrown.message} changed during the run, so no later score can be trusted.`];
        if (this.setup.signal?.aborted) return ["interrupted", "It was interrupted."];
        const ending = endingFrom(thrown);
        if (ending) return ending;
        throw thrown;
      });
      if (stop === "bar-reached") await this.#shared.journal.restore();
      await this.#shared.journal.write({ type: "stop", stop, reason });
    } finally {
      clearInterval(ticker);
      await Promise.all(this.#scorers.map(({ queue }) => queue.close()));
    }
  }

  async #search(): Promise<Ending> {
    const { journal } = this.#shared;
    this.#shared.assertUntouched();
    await this.#shared.checkout.changes();
    if (this.#ending()?.[0] !== "bar-reached") await journal.reopen(journal.history.attempts.filter(wasUnheard));
    this.#inherited = new Set(journal.history.unjudged.map(({ n }) => n));
    await this.#confirmations.catchUp(this.#scorer(0), false);
    const faults: unknown[] = [];
    const lanes = Array.from({ length: this.setup.scorerSetup.settings.parallel }, (_, index) =>
      this.#lane(index).catch((thrown) => {
        // Once the run is halted, the other lanes' interruptions are only its echo.
        if (this.#halt.signal.aborted && !(thrown instanceof Tampered)) return;
        // What is left may be promised to another lane, which goes on.
        if (thrown instanceof OutOfMoney) return;
        const ending = endingFrom(thrown);
        this.#met ??= ending;
        if (ending?.[0] === "signed-out") this.#giveUp.abort();
        if (ending) return;
        faults.push(thrown);
        this.#halt.abort();
      }),
    );
    await Promise.all(lanes);
    if (faults.length > 0) throw faults[0];
    const ending = this.#ending();
    if (ending?.[0] === "scorer-down") return ending;
    await this.#confirmations.catchUp(this.#scorer(0), true);
    return this.#ending() ?? ending ?? ["budget", "What is left of the budget does not pay for another call."];
  }

  async #lane(index: number): Promise<void> {
    const { journal } = this.#shared;
    try {
      for (let next = this.#next(); next; next = this.#next()) {
        const { n } = next;
        this.#active.set(n, "starting");
        try {
          if (!journal.history.unfinished.includes(next)) await journal.write(next);
          const attempt = { ...(await this.#attempt(index, next)), ...spentOn(journal.history, n) };
          const before = journal.history;
          this.#active.delete(n);
          await journal.write(attempt);
          for (const line of attemptLines(attempt, before, journal.history)) this.setup.onProgress?.(line);
        } finally {
          this.#active.delete(n);
        }
        await this.#confirmations.catchUp(this.#scorer(index), false);
        if (this.#ending()?.[0] === "bar-reached") this.#halt.abort();
      }
    } finally {
      await this.#workspaces[index]?.close();
    }
  }

  async #attempt(index: number, begun: Begun, tries = 1): Promise<Attempt> {
    const { scorerSetup } = this.setup;
    const { journal, room, signal, onProgress } = this.#shared;
    const { n } = begun;
    const parent = journal.history.nodes.find((node) => node.n === begun.parent) ?? journal.history.base;
    const scorer = this.#scorer(index);
    const open = () => ScoringWorkspace.open(scorerSetup, { check: "run", signal, onProgress });
    const scoring = this.#workspaces[index] ?? (await room.waitingFor(open));
    this.#workspaces[index] = scoring;
    const onPhase = (phase: string) => {
      this.#active.set(n, phase);
      this.#showStatus();
    };
    const canPay = () => this.#inherited.has(n) || this.#budget.canPay();
    const own = { scoring, scorer, onPhase, settings: scorerSetup.settings, canPay };
    try {
      return await makeAttempt({ ...this.setup, ...this.#shared, ...own }, n, parent);
    } catch (thrown) {
      if (signal?.aborted || !isMachineFault(thrown)) throw thrown;
      // A worker can leave what git cannot read or clean. That costs this attempt and its workspace, not the night.
      const wasFull = room.explain(thrown);
      await Promise.all([scoring.close(), scorer.queue.close()]);
      this.#workspaces[index] = undefined;
      if (wasFull) {
        const waited = [await room.waitIfFull(), await scorer.waitIfDown()].includes(true);
        if (waited || tries < MOST_TRIES) return this.#attempt(index, begun, waited ? tries : tries + 1);
      }
      const reason = `Its workspace could not be used: ${describeFault(thrown)}`;
      return { type: "attempt", n, parent: parent.n, status: "failed", reason };
    }
  }

  /** The next attempt to make, unless the run is over. One that never ended comes first, and keeps its number. */
  #next(): Begun | undefined {
    const { history } = this.#shared.journal;
    const { attempts = Number.POSITIVE_INFINITY, scorerSetup } = this.setup;
    if (history.attempts.length + this.#active.size >= attempts) return undefined;
    const waiting = history.unfinished.filter(({ n }) => !this.#active.has(n));
    const [stop] = this.#ending() ?? [];
    if (stop) return stop === "budget" && !this.#met ? waiting.find((begun) => this.#needsNoWorker(begun)) : undefined;
    const n = history.attempts.length + history.unfinished.length + 1;
    const [resumed] = waiting;
    return resumed ?? { type: "begun", n, parent: pickParent(history, scorerSetup.settings.mode).n };
  }

  #needsNoWorker({ n, parent }: Begun): boolean {
    const { unjudged, nodes } = this.#shared.journal.history;
    return unjudged.some((made) => made.n === n) && nodes.some((node) => node.n === parent);
  }

  #ending(): Ending | undefined {
    const { history } = this.#shared.journal;
    const ending = endingOf(history, this.setup.attempts ?? Number.POSITIVE_INFINITY);
    if (ending?.[0] === "bar-reached") return ending;
    return (
      this.#met ?? ending ?? (this.#budget.allowsAttempt(history) ? undefined : ["budget", "The budget is spent."])
    );
  }

  /** Two timed scorers on one machine would slow each other, so then all lanes share one. */
  #scorer(lane: number): SteadyScorer {
    const { scorerSetup, record } = this.setup;
    const { journal, signal, onProgress } = this.#shared;
    const index = journal.history.isNoisy && !scorerSetup.settings.launcher ? 0 : lane;
    const expected = { record, conditions: journal.history.terms.conditions };
    const options = { check: "run", signal, onProgress, queueSeconds: () => this.#budget.queueSeconds() };
    this.#scorers[index] ??= new SteadyScorer(new ScorerQueue(scorerSetup, expected, options), this.#shared);
    return this.#scorers[index];
  }

  #showStatus(): void {
    this.setup.onStatus?.(statusLine(this.#shared.journal.history, this.#active, this.#budget.timeLeft()));
  }
}
