import type { Answer } from "../../agents/call.js";
import { takesCap } from "../../agents/hosts.js";
import type { Agent } from "../../plan/agent-name.js";
import { leftOf, whichCapIsSpent } from "../ledger/cost.js";
import type { Spend } from "../ledger/entries.js";
import type { Journal } from "../ledger/journal.js";

/** There is no money or token left for a call that an attempt needs. */
export class OutOfMoney extends Error {}

/** Makes one call of an agent, which may cost at most `dollars` where its host can see to that. */
export type Pay = (agent: Agent, call: (dollars?: number) => Promise<Answer>) => Promise<Answer>;

/** The ledger's line for a call, unless there is nothing to say. */
export function spendOf({ tokens, cost, timedOut }: Answer, n: number, role: Spend["role"]): Spend | undefined {
  if (tokens !== undefined || cost !== undefined) return { type: "spend", n, role, tokens, costUsd: cost };
  return timedOut ? { type: "spend", n, role, unreported: true } : undefined;
}

/** Pays for agents' calls, and writes each down at once, so that an attempt which never ends is still paid for. */
export class Purse {
  /** The caps of the calls under way. Calls side by side must not each be promised the same money. */
  readonly #promised = new Set<{ dollars: number }>();

  constructor(
    readonly journal: Journal,
    readonly lanes: number,
  ) {}

  payFor(n: number, role: Spend["role"]): Pay {
    return async (agent, call) => {
      const { history } = this.journal;
      const free = [...this.#promised].reduce((left, { dollars }) => left - dollars, leftOf(history, "costUsd"));
      const isCapped = takesCap(agent) && Number.isFinite(free);
      if (whichCapIsSpent(history) || (isCapped && free <= 0)) throw new OutOfMoney();
      const share = { dollars: free / (this.lanes - this.#promised.size) };
      if (isCapped) this.#promised.add(share);
      const answer = await call(isCapped ? share.dollars : undefined).finally(() => this.#promised.delete(share));
      const spend = spendOf(answer, n, role);
      if (spend) await this.journal.write(spend);
      return answer;
    };
  }
}
