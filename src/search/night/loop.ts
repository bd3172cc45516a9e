import { OutOfTime, SignedOut } from "../../agents/limits.js";
import { Rota } from "../../agents/rota.js";
import type { Caller } from "../../core/caller.js";
import { some } from "../../core/wording.js";
import type { TimeBudget } from "../../exec/back-off.js";
import { Outage, Recovery, waitingForRoom } from "../judge/recover.js";
import type { Attempt } from "../ledger/entries.js";
import { type History, requireStarted } from "../ledger/history.js";
import { runAttempt } from "./attempt.js";
import { Budget } from "./budget.js";
import { confirm } from "./confirm.js";
import { Journal } from "./journal.js";
import type { Turn } from "./judge-change.js";
import { type Ending, endingOf, next, type Situation, type Step } from "./next.js";
import type { Night } from "./night.js";
import { OutOfMoney, SpendLimit } from "./spend-limit.js";
import { Workers } from "./workers.js";

export interface SearchOptions
  extends Caller,
    Pick<TimeBudget, "onWait">,
    Pick<Night, "settings" | "record" | "ports"> {
  /** The most attempts that the whole ledger may hold. */
  attempts?: number;
  /** Is told of each attempt that has ended, with the history before it and after it. */
  onAttempt?(attempt: Attempt, before: History, after: History): void;
  /** Is told when an attempt moves on to its next phase. */
  onPhase?(): void;
}

type Work = Exclude<Step, { kind: "wait" | "stop" }>;

class Tampered extends Error {}

/** The end that an error stands for, if it is one after which the other attempts may still finish. */
function endingFrom(thrown: unknown): Ending | undefined {
  if (thrown instanceof Outage) return { stop: "scorer-down", reason: thrown.message };
  if (thrown instanceof SignedOut) return { stop: "signed-out", reason: thrown.message };
  if (!(thrown instanceof OutOfTime)) return undefined;
  return {
    stop: "budget",
    reason: `The budget ran out while the provider was waited for. The agent ${thrown.message}`,
  };
}

/** The run loop. It does what `next` says, and keeps all that it learns in the ledger, so it can be killed at any time. */
export class Search {
  readonly budget: Budget;
  readonly #night: Night;
  readonly #halt = new AbortController();
  readonly #giveUp = new AbortController();
  /** What is under way, by lane. */
  readonly #lanes = new Map<number, { work: Work; phase: string; done?: Promise<void> }>();
  readonly #scorers = new Map<number, Recovery>();
  /** The changes of earlier runs. They are judged and confirmed whatever is left of the hours. */
  readonly #inherited: Set<number>;
  readonly #faults: unknown[] = [];
  #met?: Ending;
  #isOutOfMoney = false;

  constructor(readonly options: SearchOptions) {
    const { settings, record, ports, onProgress } = options;
    const { start, spent, attempts, unjudged } = requireStarted(ports.ledger.entries);
    const budget = new Budget(settings, ports.clock, spent);
    const signal = AbortSignal.any([this.#halt.signal, ...(options.signal ? [options.signal] : [])]);
    const patience = {
      signal,
      onProgress,
      onWait: options.onWait,
      giveUp: this.#giveUp.signal,
      clock: ports.clock,
      fullFolder: ports.fullFolder,
      timeLeft: () => budget.timeLeft(),
      freeRoom: () => workers.closeIdle(),
      assertUntouched() {
        const changed = ports.changedData(start.watched);
        if (changed.length > 0) throw new Tampered(some(changed));
      },
    };
    const workers: Workers = new Workers(() => waitingForRoom(patience, () => ports.openWorker(signal)));
    // Halting the attempts must not cost a line that waits for room.
    const journal = new Journal(ports.ledger, { ...patience, signal: options.signal }, () => budget.spent());
    const isOver = () => endingOf(this.history, this.#situation()) !== undefined;
    const spendLimit = new SpendLimit(journal, ports.clock, settings.parallel, isOver);
    const rotas = { worker: new Rota(patience), skeptic: new Rota(patience) };
    this.budget = budget;
    this.#night = { settings, record, ports, patience, journal, spendLimit, workers, rotas, lastWords: new Map() };
    this.#inherited = new Set([...attempts, ...unjudged].map(({ n }) => n));
  }

  get history(): History {
    return this.#night.journal.history;
  }

  /** What each attempt under way is doing. */
  get phases(): Map<number, string> {
    return new Map([...this.#lanes.values()].flatMap(({ work, phase }) => ("n" in work ? [[work.n, phase]] : [])));
  }

  /** What the agent of an attempt under way last said. */
  lastWordsOf(n: number): string {
    return this.#night.lastWords.get(n)?.() ?? "";
  }

  /** Starts nothing new and waits for no outage. What is under way is finished, and the result confirmed. */
  askToStop(): void {
    this.#met ??= { stop: "requested", reason: "The owner asked it to stop." };
    this.#giveUp.abort();
  }

  async run(): Promise<void> {
    const reached = await this.#search().catch((thrown) => void this.#faults.push(thrown));
    this.#halt.abort();
    await Promise.all([...this.#lanes.values()].map(({ done }) => done));
    await Promise.all([
      this.#night.workers.closeIdle(),
      ...[...this.#scorers.values()].map(({ scorer }) => scorer.close()),
    ]);
    const ending = this.#faults.length > 0 || !reached ? this.#endingByFault() : reached;
    await this.#night.journal.write({ type: "stop", ...ending }).catch((thrown) => {
      throw thrown instanceof Outage ? thrown.cause : thrown;
    });
  }

  /** Goes on until there is an ending, or a fault. */
  async #search(): Promise<Ending | undefined> {
    this.#night.patience.assertUntouched();
    while (this.#faults.length === 0) {
      const step = next(this.history, this.#situation());
      if (step.kind === "stop") return step.ending;
      if (step.kind === "wait") await Promise.race([...this.#lanes.values()].map(({ done }) => done));
      else this.#start(step);
    }
    return undefined;
  }

  #situation(): Situation {
    const { settings, attempts = Number.POSITIVE_INFINITY } = this.options;
    return {
      mode: settings.mode,
      parallel: settings.parallel,
      mostAttempts: attempts,
      hasWorker: !this.history.terms.byHand,
      underWay: new Set(this.phases.keys()),
      isConfirming: [...this.#lanes.values()].some(({ work }) => work.kind === "confirm"),
      timeLeft: this.budget.timeLeft(),
      met: this.#met,
      isOutOfMoney: this.#isOutOfMoney,
    };
  }

  #start(work: Work): void {
    let index = 0;
    while (this.#lanes.has(index)) index++;
    const lane: { work: Work; phase: string; done?: Promise<void> } = { work, phase: "starting" };
    if (work.kind === "replay") this.#inherited.add(work.n);
    const turn: Turn = {
      scorer: this.#scorerFor(index),
      canPay: () => this.#inherited.has("n" in work ? work.n : work.node.n) || this.budget.canPay(),
      onPhase: (phase) => {
        lane.phase = phase;
        this.options.onPhase?.();
      },
    };
    this.#lanes.set(index, lane);
    lane.done = this.#do(work, turn)
      .catch((thrown) => this.#note(thrown, work))
      .finally(() => {
        this.#lanes.delete(index);
        if ("n" in work) this.#night.lastWords.delete(work.n);
      });
  }

  async #do(work: Work, turn: Turn): Promise<void> {
    if (work.kind === "confirm") {
      // A confirmation frees the time that was held back for it, which must not start the search again.
      this.#met ??= work.ending;
      return confirm(this.#night, turn, work.node);
    }
    const attempt = await runAttempt(this.#night, turn, work);
    if (!attempt) {
      this.#inherited.delete(work.n);
      return;
    }
    const before = this.history;
    await this.#night.journal.write(attempt);
    this.options.onAttempt?.(attempt, before, this.history);
  }

  #note(thrown: unknown, work: Work): void {
    // Once the run is halted, what the other lanes throw is only its echo.
    if (this.#halt.signal.aborted && !(thrown instanceof Tampered)) return;
    const ending = endingFrom(thrown);
    if (thrown instanceof OutOfMoney) this.#isOutOfMoney = true;
    else if (!ending) this.#faults.push(thrown);
    // An outage in a confirmation outranks an earlier ending, which would only ask for that confirmation again.
    else if (!this.#met || work.kind === "confirm") this.#met = ending;
    if (ending?.stop === "signed-out") this.#giveUp.abort();
  }

  #endingByFault(): Ending {
    const [thrown] = this.#faults;
    if (thrown instanceof Tampered)
      return {
        stop: "tampered",
        reason: `${thrown.message} changed during the run, so no later score can be trusted.`,
      };
    if (this.options.signal?.aborted) return { stop: "interrupted", reason: "It was interrupted." };
    throw thrown;
  }

  /** Two timed scorers on one machine would slow each other, so then all lanes share one. */
  #scorerFor(lane: number): Recovery {
    const { settings, ports, patience } = this.#night;
    const index = this.history.isNoisy && !settings.launcher ? 0 : lane;
    const scorer =
      this.#scorers.get(index) ??
      new Recovery(
        ports.newScorer(patience.signal, () => this.budget.queueSeconds()),
        this.history.base.commit,
        patience,
      );
    this.#scorers.set(index, scorer);
    return scorer;
  }
}
