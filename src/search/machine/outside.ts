import { duration } from "../../core/wording.js";
import type { Wait } from "../../exec/back-off.js";
import type { Attempt } from "../ledger/entries.js";
import type { History } from "../ledger/history.js";
import { showScore } from "../ledger/notation.js";
import type { Search } from "../night/loop.js";
import type { Notifier } from "./notifier.js";
import type { Now, RunFiles } from "./run-files.js";

/** The owner hears of an outage that lasts longer than this. */
const LONG_SECONDS = 600;

const timeIn = (seconds: number) => new Date(Date.now() + seconds * 1000).toISOString();

/** Keeps an owner who is not there in touch with a search: by `status`, `stop` and `notify`. */
export class Outside {
  readonly #waits = new Set<Now["waits"][number]>();
  readonly #began = new Map<number, string>();
  /** Whether the owner knows of the outage. Any attempt that ends shows that it is over. */
  #hasTold = false;
  #written = "";

  constructor(
    readonly files: RunFiles,
    readonly notifier: Notifier,
  ) {}

  onWait({ cause, seconds, lasted }: Wait): () => void {
    const wait = { cause, until: timeIn(seconds) };
    this.#waits.add(wait);
    if (lasted + seconds > LONG_SECONDS && !this.#hasTold) {
      this.#hasTold = true;
      this.notifier.tell({ event: "wait", text: `The search is waiting ${duration(seconds)} more for ${cause}` });
    }
    return () => this.#waits.delete(wait);
  }

  onAttempt({ n, status, score = 0, tried = "" }: Attempt, history: History): void {
    this.#hasTold = false;
    if (status !== "improved") return;
    const { base, start, terms } = history;
    const scores = `${showScore(history, score)}, from ${showScore(history, base.score, score)} on the base`;
    const text = `Attempt ${n} gained: ${terms.subject ?? start.objective.address} is ${scores}. That is not yet confirmed. ${tried}`;
    this.notifier.tell({ event: "gain", text, attempt: n, score });
  }

  look(search: Search): void {
    if (this.files.isAskedToStop) search.askToStop();
    const attempts = [...search.phases].map(([n, stage]) => {
      const began = this.#began.get(n) ?? timeIn(0);
      this.#began.set(n, began);
      return { n, stage, began, output: search.lastWordsOf(n) };
    });
    const now = { attempts, waits: [...this.#waits] };
    if (JSON.stringify(now) !== this.#written) this.files.writeNow(now);
    this.#written = JSON.stringify(now);
  }
}
