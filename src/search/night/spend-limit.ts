import type { Answer } from "../../agents/call.js";
import { takesCap } from "../../agents/hosts.js";
import { Fault } from "../../core/fault.js";
import type { Clock } from "../../exec/time.js";
import type { Agent } from "../../plan/agent-name.js";
import { dearestCall, leftOf, whichCapIsSpent } from "../ledger/cost.js";
import type { Spend } from "../ledger/entries.js";
import type { Journal } from "./journal.js";

/** What a call is taken to need until one has been made. The rehearsal does too little to go by. */
const FIRST_CALL_DOLLARS = 5;

/** There is no money or token left for a call that an attempt needs. */
export class OutOfMoney extends Error {}

/** Makes one call of an agent, which may cost at most `dollars` where its host can see to that. */
export type Pay = (agent: Agent, call: (dollars?: number) => Promise<Answer>) => Promise<Answer>;

/** The line for a call that was ended before it could say what it cost. */
export const cutOff = (n: number, role: Spend["role"], seconds: number): Spend => ({
  type: "spend",
  n,
  role,
  seconds: Number(seconds.toFixed(2)),
  unreported: true,
});

export const isInterruption = (thrown: unknown): boolean =>
  thrown instanceof Fault && thrown.diagnostics[0]?.check === "interrupted";

/** The ledger's line for a call, unless there is nothing to say. */
export function spendOf(
  { tokens, cost, timedOut, limited, seconds: exact }: Answer,
  n: number,
  role: Spend["role"],
): Spend | undefined {
  const seconds = Number(exact.toFixed(2));
  if (tokens !== undefined || cost !== undefined) return { type: "spend", n, role, tokens, costUsd: cost, seconds };
  // One that spent its time waiting for its provider has cost nothing.
  return timedOut && !limited ? cutOff(n, role, seconds) : undefined;
}

/** Pays for agents' calls, and writes each down at once, so that an attempt which never ends is still paid for. */
export class SpendLimit {
  /** The calls under way, with their caps. Calls side by side must not each be promised the same money. */
  readonly #promised = new Map<Promise<unknown>, number>();

  constructor(
    readonly journal: Pick<Journal, "history" | "write">,
    readonly clock: Clock,
    readonly lanes: number,
    /** Whether the search has come to an end, after which no worker that was waiting starts. */
    readonly isOver: () => boolean,
  ) {}

  payFor(n: number, role: Spend["role"]): Pay {
    const pay: Pay = async (agent, call) => {
      const { history } = this.journal;
      if (whichCapIsSpent(history)) throw new OutOfMoney();
      const free = [...this.#promised.values()].reduce((left, cap) => left - cap, leftOf(history, "costUsd"));
      const isCapped = takesCap(agent) && Number.isFinite(free);
      // A call that is cut off early is wasted. So one that cannot be given enough waits for another to end.
      const isFirst = history.spends.every(({ n }) => n === 0);
      const enough = Math.max(2 * dearestCall(history, "costUsd"), isFirst ? FIRST_CALL_DOLLARS : 0);
      if (isCapped && this.#promised.size > 0 && (free <= 0 || free < enough)) {
        await Promise.race(this.#promised.keys()).catch(() => {});
        if (role === "worker" && this.isOver()) throw new OutOfMoney();
        return pay(agent, call);
      }
      const cap = Math.min(free, Math.max(enough, free / (this.lanes - this.#promised.size)));
      const began = this.clock.now();
      const paid: Promise<Answer> = call(isCapped ? cap : undefined)
        .catch(async (thrown) => {
          if (isInterruption(thrown)) await this.journal.write(cutOff(n, role, this.clock.now() - began));
          throw thrown;
        })
        .then(async (answer) => {
          const spend = spendOf(answer, n, role);
          if (spend) await this.journal.write(spend);
          return answer;
        })
        .finally(() => this.#promised.delete(paid));
      if (isCapped) this.#promised.set(paid, cap);
      return paid;
    };
    return pay;
  }
}
