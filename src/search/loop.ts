import { OutOfTime } from "../agents/call.js";
import type { Caller } from "../core/caller.js";
import { codeOf, Fault, messageOf } from "../core/fault.js";
import { clip, duration, oneLine, some } from "../core/wording.js";
import { showNumber } from "../formats/number.js";
import type { ScorerSetup } from "../scoring/scorer-setup.js";
import { ScoringWorkspace } from "../scoring/scoring-workspace.js";
import type { Ledger } from "../store/ledger.js";
import { type Lane, makeAttempt } from "./attempt.js";
import { Budget } from "./budget.js";
import { CheckoutWatch } from "./checkout-watch.js";
import { awaitingFinal } from "./decide.js";
import type { Attempt, Begun, Entry, Stop } from "./entries.js";
import { type History, historyOf } from "./history.js";
import { auditNode, confirmResult } from "./judge-commit.js";
import { pickParent } from "./parent.js";
import { ScorerQueue } from "./scorer-queue.js";
import { flatScoreWarning } from "./summary.js";
import type { Watch } from "./watch.js";

const MOST_FAILURES = 5;

export interface SearchSetup extends Caller, Pick<Lane, "record" | "worker" | "skeptic" | "guidance"> {
  scorerSetup: ScorerSetup;
  ledger: Ledger<Entry>;
  watch: Watch;
  /** The most attempts that the whole ledger may hold. */
  attempts?: number;
  /** Gets one line that says what is going on now, about once a second. */
  onStatus?(line: string): void;
}

class Tampered extends Error {}

type Ending = [stop: Stop, reason: string];

/** The run loop. All that it knows is in the ledger, so it can be killed between any two lines. */
export class Search {
  readonly #halt = new AbortController();
  readonly #signal: AbortSignal;
  readonly #budget: Budget;
  /** What each attempt under way is doing. */
  readonly #active = new Map<number, string>();
  readonly #queues: ScorerQueue[] = [];
  #finals: Promise<void> = Promise.resolve();
  readonly #checkout: CheckoutWatch;
  #history: History;

  constructor(readonly setup: SearchSetup) {
    this.#history = this.#derive();
    this.#checkout = new CheckoutWatch(setup.scorerSetup);
    this.#budget = new Budget(setup.scorerSetup.settings, setup.record, this.#history.spent);
    this.#signal = AbortSignal.any([this.#halt.signal, ...(setup.signal ? [setup.signal] : [])]);
  }

  async run(): Promise<void> {
    const ticker = setInterval(() => this.setup.onStatus?.(this.#statusLine()), 1000);
    try {
      const [stop, reason] = await this.#search().catch((thrown): Ending => {
        if (thrown instanceof Tampered)
          return ["tampered", `${thrown.message} changed during the run, so no later score can be trusted.`];
        if (this.setup.signal?.aborted) return ["interrupted", "It was interrupted."];
        throw thrown;
      });
      this.#write({ type: "stop", stop, reason });
    } finally {
      clearInterval(ticker);
      await Promise.all(this.#queues.map((queue) => queue.close()));
    }
  }

  async #search(): Promise<Ending> {
    this.#assertUntouched();
    await this.#checkout.changes();
    await this.#confirm(this.#queue(0), false);
    const faults: unknown[] = [];
    const lanes = Array.from({ length: this.setup.scorerSetup.settings.parallel }, (_, index) =>
      this.#lane(index).catch((thrown) => {
        // Once the run is halted, the other lanes' interruptions are only its echo.
        if (thrown instanceof OutOfTime || (this.#halt.signal.aborted && !(thrown instanceof Tampered))) return;
        faults.push(thrown);
        this.#halt.abort();
      }),
    );
    await Promise.all(lanes);
    if (faults.length > 0) throw faults[0];
    const ending = this.#ending();
    await this.#confirm(this.#queue(0), true);
    return this.#ending() ?? ending ?? ["budget", "The budget ran out during a usage limit."];
  }

  async #lane(index: number): Promise<void> {
    const { scorerSetup, onProgress } = this.setup;
    let scoring: ScoringWorkspace | undefined;
    try {
      for (let next = this.#claim(); next; next = this.#claim()) {
        const { n } = next;
        scoring ??= await ScoringWorkspace.open(scorerSetup, { check: "run", signal: this.#signal, onProgress });
        const queue = this.#queue(index);
        const lane: Lane = {
          ...this.setup,
          scoring,
          queue,
          settings: scorerSetup.settings,
          signal: this.#signal,
          checkout: this.#checkout,
          canPay: () => this.#budget.canPay(),
          history: () => this.#history,
          timeLeft: () => this.#budget.timeLeft(),
          assertUntouched: () => this.#assertUntouched(),
          onPhase: (phase) => {
            this.#active.set(n, phase);
            this.setup.onStatus?.(this.#statusLine());
          },
        };
        const parent = this.#history.nodes.find((node) => node.n === next?.parent) ?? this.#history.base;
        const attempt = await makeAttempt(lane, n, parent).catch(async (thrown): Promise<Attempt> => {
          // A worker can leave what git cannot read or clean. That costs this attempt and its workspace, not the night.
          const [cause] = thrown instanceof Fault ? thrown.diagnostics : [];
          if (this.#signal.aborted || (cause?.check !== "environment" && !codeOf(thrown))) throw thrown;
          await Promise.all([scoring?.close(), queue.close()]);
          scoring = undefined;
          return {
            type: "attempt",
            n,
            parent: parent.n,
            status: "failed",
            reason: `Its workspace could not be used: ${clip(oneLine(messageOf(thrown)), 300)}`,
          };
        });
        const warned = flatScoreWarning(this.#history);
        this.#write(attempt);
        this.#active.delete(n);
        onProgress?.(
          `Attempt ${n}: ${attempt.status}${attempt.score === undefined ? "" : `, ${showNumber(attempt.score)}`}. ${attempt.reason}`,
        );
        if (attempt.checkoutChanged)
          onProgress?.(`Warning: your checkout changed meanwhile: ${some(attempt.checkoutChanged)}.`);
        const warning = !warned && flatScoreWarning(this.#history);
        if (warning) onProgress?.(`Warning: ${warning.message}`);
        await this.#confirm(queue, false);
        if (this.#ending()?.[0] === "bar-reached") this.#halt.abort();
      }
    } finally {
      await scoring?.close();
    }
  }

  /** The next attempt to make, unless the run is over. One that never ended comes first, and keeps its number. */
  #claim(): Begun | undefined {
    const history = this.#history;
    if (
      this.#ending() ||
      history.attempts.length + this.#active.size >= (this.setup.attempts ?? Number.POSITIVE_INFINITY)
    )
      return undefined;
    const n = history.attempts.length + history.unfinished.length + 1;
    const resumed = history.unfinished.find((begun) => !this.#active.has(begun.n));
    const begun = resumed ?? { type: "begun", n, parent: pickParent(history, this.setup.scorerSetup.settings.mode).n };
    if (!resumed) this.#write(begun);
    this.#active.set(begun.n, "starting");
    return begun;
  }

  #ending(): Ending | undefined {
    const { best, finals, failures, attempts, terms } = this.#history;
    if (!terms.pastBar && best && finals.get(best.n)?.reachesBar)
      return ["bar-reached", `Attempt ${best.n} reached the bar.`];
    if (failures >= MOST_FAILURES)
      return ["failing", `${MOST_FAILURES} attempts in a row failed. The last: ${attempts.at(-1)?.reason}`];
    if (attempts.length >= (this.setup.attempts ?? Number.POSITIVE_INFINITY))
      return ["attempts", "The attempts that were asked for are made."];
    return this.#budget.allowsAttempt(this.#history) ? undefined : ["budget", "The budget is spent."];
  }

  /** One lane at a time, so that no result is confirmed twice. */
  #confirm(queue: ScorerQueue, ending: boolean): Promise<void> {
    this.#finals = this.#finals.then(async () => {
      for (let node = awaitingFinal(this.#history, ending); node; node = awaitingFinal(this.#history, ending)) {
        const candidate = node;
        if (!this.#history.attempts.find(({ n }) => n === candidate.n)?.audit) {
          const audit = await queue.use(({ auditor }) => auditNode(this.#history, auditor, candidate));
          this.#write({ type: "audit", n: candidate.n, audit });
          if (audit.reason) this.setup.onProgress?.(`Attempt ${candidate.n}: suspect. ${audit.reason}`);
          continue;
        }
        const final = await queue.use((scorer) =>
          confirmResult(this.#history, scorer, candidate, () => this.#budget.canPay()),
        );
        this.#assertUntouched();
        this.#write(final);
        this.setup.onProgress?.(`Attempt ${final.n} against the base. ${final.reason}`);
      }
    });
    return this.#finals;
  }

  /** Two timed scorers on one machine would slow each other, so then all lanes share one. */
  #queue(lane: number): ScorerQueue {
    const { scorerSetup, record, onProgress } = this.setup;
    const index = this.#history.isNoisy && !scorerSetup.settings.launcher ? 0 : lane;
    const expected = { record, conditions: this.#history.terms.conditions };
    this.#queues[index] ??= new ScorerQueue(scorerSetup, expected, { check: "run", signal: this.#signal, onProgress });
    return this.#queues[index];
  }

  #assertUntouched(): void {
    const changed = this.setup.watch.changedSince(this.#history.start.watched);
    if (changed.length > 0) throw new Tampered(some(changed));
  }

  #write(entry: Entry): void {
    this.setup.ledger.append({ ...entry, spent: Number(this.#budget.spent().toFixed(2)) });
    this.#history = this.#derive();
  }

  #derive(): History {
    const history = historyOf(this.setup.ledger.entries);
    if (!history) throw new Error("The ledger has no start.");
    return history;
  }

  #statusLine(): string {
    const { best, base } = this.#history;
    const doing = [...this.#active].map(([n, phase]) => `attempt ${n} ${phase}`).join(", ") || "confirming";
    return `${doing} · best ${showNumber((best ?? base).score)} · ${duration(Math.max(0, this.#budget.timeLeft()))} left`;
  }
}
