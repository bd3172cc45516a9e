import type { Caller } from "../../core/caller.js";
import type { Sandbox } from "../../exec/find-sandbox.js";
import { systemClock } from "../../exec/time.js";
import type { Agents } from "../../plan/agent-name.js";
import { ScoringWorkspace } from "../../scoring/run/scoring-workspace.js";
import { patchBetween } from "../../workspace/snapshot.js";
import { workRoot } from "../../workspace/work-folder.js";
import { requireStarted } from "../ledger/history.js";
import type { MeasuredPlan } from "../ledger/terms.js";
import { Search, type SearchOptions } from "../night/loop.js";
import type { Ports } from "../ports.js";
import { attemptLines, statusLine } from "../report/progress.js";
import { skepticFor, workerIn } from "./agents.js";
import { CheckoutWatch } from "./checkout-watch.js";
import type { DataWatch } from "./data-watch.js";
import { isDiskFull } from "./disk-space.js";
import type { Outside } from "./outside.js";
import { ScorerQueue } from "./scorer-queue.js";

export interface NightOptions extends Caller, Pick<SearchOptions, "attempts"> {
  /** Gets one line that says what is going on now, about once a second. */
  onStatus?(line: string): void;
}

interface Parts extends Pick<Ports, "ledger"> {
  /** The owner's remarks as they are now. */
  guidance?(): string[];
  /** Absent when `attempts` leaves room for no new one. */
  worker?: Agents;
  skeptic?: Agents;
  outside?: Outside;
  watch: DataWatch;
}

/** Runs a search on this machine, with real workspaces and agents. */
export async function runNight(
  { plan, scorerSetup, record, sandbox }: MeasuredPlan & { sandbox?: Sandbox },
  { ledger, guidance, worker, skeptic, watch, outside }: Parts,
  { attempts, signal, onProgress, onStatus }: NightOptions,
): Promise<void> {
  const { settings, repository } = scorerSetup;
  const expected = { record, conditions: requireStarted(ledger.entries).terms.conditions };
  const checkout = new CheckoutWatch(scorerSetup);
  const ports: Ports = {
    clock: systemClock,
    ledger,
    ownersWords: () => ({ guidance: guidance?.() ?? [], constraints: plan.constraints }),
    newScorer: (signal, queueSeconds) =>
      new ScorerQueue(scorerSetup, expected, { check: "run", signal, onProgress, queueSeconds }),
    async openWorker(signal) {
      if (!worker) throw new Error("This run has no worker.");
      return workerIn(
        await ScoringWorkspace.open(scorerSetup, { check: "run", signal, onProgress, isWorkers: true }),
        worker,
      );
    },
    skeptic: skeptic && skepticFor(scorerSetup, sandbox, skeptic),
    diff: (from, to) => patchBetween(repository.top, from, to),
    changedData: (digests) => watch.changedSince(digests),
    changedCheckout: async () => (sandbox ? [] : checkout.changes()),
    fullFolder: () => [repository.gitDir, workRoot(repository.top)].find(isDiskFull),
  };
  // The first look only notes how the checkout stands.
  await ports.changedCheckout();

  const showStatus = () => {
    outside?.look(search);
    onStatus?.(statusLine(search.history, search.phases, search.budget.timeLeft()));
  };
  const search: Search = new Search({
    ...{ settings, record, ports, attempts, signal, onProgress },
    onPhase: showStatus,
    onWait: outside?.onWait.bind(outside),
    onAttempt(attempt, before, after) {
      for (const line of attemptLines(attempt, before, after)) onProgress?.(line);
      outside?.onAttempt(attempt, after);
      showStatus();
    },
  });
  outside?.look(search);
  const ticker = setInterval(showStatus, 1000);
  await search.run().finally(() => clearInterval(ticker));
}
