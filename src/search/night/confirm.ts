import type { Caller } from "../../core/caller.js";
import { awaitingFinal } from "../judge/decide.js";
import { auditNode, confirmResult } from "../judge/judge-commit.js";
import type { SteadyScorer } from "../judge/recover.js";
import type { Node } from "../ledger/history.js";
import type { Budget } from "./budget.js";
import type { Journal } from "./journal.js";

/** Holds results against the base, for one lane at a time, so that none is confirmed twice. */
export class Confirmations {
  #turn: Promise<unknown> = Promise.resolve();
  /** The attempts of earlier runs. What those left unconfirmed is confirmed whatever is left of the budget. */
  readonly #inherited: ReadonlySet<number>;

  constructor(
    readonly journal: Journal,
    readonly budget: Budget,
    readonly run: Caller & { assertUntouched(): void },
  ) {
    this.#inherited = new Set(journal.history.attempts.map(({ n }) => n));
  }

  /** Confirms each attempt that seems to reach the bar and, when the search is `ending`, the best. */
  catchUp(scorer: SteadyScorer, ending: boolean): Promise<void> {
    const next = () => awaitingFinal(this.journal.history, ending);
    const turn = this.#turn.then(async () => {
      for (let node = next(); node; node = next()) await this.#step(scorer, node);
    });
    this.#turn = turn.catch(() => {});
    return turn;
  }

  async #step(scorer: SteadyScorer, node: Node): Promise<void> {
    const { journal, run } = this;
    if (!journal.history.attempts.find(({ n }) => n === node.n)?.audit) {
      const audit = await scorer.use(({ auditor }) => auditNode(journal.history, auditor, node));
      await journal.write({ type: "audit", n: node.n, audit });
      if (audit.reason) run.onProgress?.(`Attempt ${node.n}: suspect. ${audit.reason}`);
      return;
    }
    const canPay = () => this.#inherited.has(node.n) || this.budget.canPay();
    const final = await scorer.use((lent) => confirmResult(journal.history, lent, node, canPay));
    run.assertUntouched();
    await journal.write(final);
    run.onProgress?.(`Attempt ${final.n} against the base. ${final.reason}`);
  }
}
