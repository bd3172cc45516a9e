import { challenge, judgeCommit } from "../judge/judge-commit.js";
import { machineFault, type Recovery } from "../judge/recover.js";
import type { Attempt, Change } from "../ledger/entries.js";
import { attemptLine } from "../ledger/lines.js";
import { refused, type Scored, undecided } from "../verdict.js";
import { blamedUnchecked, earlierTry, isOwnFault } from "./blame.js";
import { hear } from "./hear.js";
import type { Night } from "./night.js";

export interface Turn {
  scorer: Recovery;
  /** Whether the budget can pay for another pair of runs. */
  canPay(): boolean;
  onPhase(phase: string): void;
}

const BASE_FAILED_TOO = undecided("outage", "It failed, but then so did the base.");

/** Gives a change its verdict. `workerSeconds` is how much of the attempt's time is already used. */
export async function judgeChange(
  night: Omit<Night, "record" | "workers">,
  { scorer, canPay, onPhase }: Turn,
  change: Change,
  workerSeconds = 0,
): Promise<Attempt> {
  const { journal, settings, patience } = night;
  const earlier = earlierTry(journal.history, change);
  if (earlier) {
    const reason = `The same code as attempt ${earlier.n} (${earlier.status}), so it was not scored again.`;
    return { ...attemptLine(change, refused("discarded", reason)), repeats: earlier.n };
  }

  onPhase("scoring");
  const parent = journal.history.nodes.find(({ n }) => n === change.parent);
  const subject = {
    commit: change.commit,
    rival: parent ?? journal.history.base,
    seconds: settings.attempt_minutes * 60 - workerSeconds,
    agentSeconds: workerSeconds,
    mayBeBuiltOn: settings.mode === "explore",
    canPay,
  };
  const scored = await scorer.judge((evaluator) => judgeCommit({ ...subject, history: journal.history, evaluator }), {
    isOwnFault: (verdict) => isOwnFault(journal.history, verdict),
    async onOutage() {
      for (const blamed of blamedUnchecked(journal.history)) await journal.write(attemptLine(blamed, BASE_FAILED_TOO));
    },
  });

  const { skeptic } = night.ports;
  const askSkeptics =
    skeptic &&
    (({ audit }: Scored) => {
      onPhase("skeptics");
      return scorer.afresh(() => hear(night, skeptic, change, audit));
    });
  const verdict = await challenge({ history: journal.history, hear: askSkeptics }, scored).catch((thrown) =>
    undecided("machine", machineFault(patience, thrown)),
  );
  patience.assertUntouched();
  const note = parent ? "" : " Its parent no longer stands, so the base took its place.";
  return attemptLine(change, { ...verdict, reason: verdict.reason + note });
}
