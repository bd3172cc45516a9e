import type { Caller } from "../../core/caller.js";
import { fault, usageFault } from "../../core/fault.js";
import { meanOf } from "../../core/mean.js";
import { command, say } from "../../core/message.js";
import { count, duration, some } from "../../core/wording.js";
import { stampState } from "../../plan/digests.js";
import { gain } from "../../plan/objective.js";
import type { History } from "../../search/ledger/history.js";
import { belongsTo, withLedger } from "../../search/ledger/ledger-file.js";
import { DataWatch } from "../../search/machine/data-watch.js";
import { ScorerQueue } from "../../search/machine/scorer-queue.js";
import { type Trimmed, trim } from "../../search/promote/minimal.js";
import { type PlanFile, planOf } from "../../wizard/plan-file.js";
import { checkRunnable } from "../shared/check-runnable.js";

const DEFAULT_SCORINGS = 200;
const INSTEAD = "`--squash` takes the whole change, and runs nothing.";

/** Cuts an attempt down with the plan's own scorer, under the terms that the search had. */
export async function trimAttempt(
  file: PlanFile,
  history: History,
  n: number,
  { scorings: most = DEFAULT_SCORINGS, signal, onProgress }: Caller & { scorings?: number },
): Promise<Trimmed> {
  const { nodes, base, start, terms } = history;
  const whole = nodes.find((node) => node.n === n);
  if (!whole || gain(start.objective.direction, whole.score, base.score) <= 0)
    throw usageFault(`Attempt ${n} has no standing gain over the base, so there is none to keep.`, INSTEAD);
  const plan = planOf(file);
  if (!belongsTo(history, plan) || stampState(plan) !== "current")
    throw fault(
      "approval",
      "`--minimal` runs the plan's scorer, and the plan is no longer as it was signed for this search.",
      say`Undo the edit. If it left the objective, the checks and the baseline alone, ${command("approve")} will do. ${INSTEAD}`,
    );
  if (plan.settings.closed)
    throw fault(
      "approval",
      "`--minimal` runs the plan's scorer, and the plan is closed.",
      `Take \`closed\` out for now. ${INSTEAD}`,
    );
  const { scorerSetup, record } = await checkRunnable(file, history, { signal, onProgress });
  const watch = new DataWatch(scorerSetup);
  const assertUntouched = () => {
    const changed = watch.changedSince(start.watched);
    if (changed.length === 0) return;
    const message = `${some(changed)} changed since the search, so new scores cannot be compared with its own.`;
    throw fault("tampered", message, `Put it back as it was. ${INSTEAD}`);
  };
  assertUntouched();

  // Only its lock is wanted: a search beside us would slow a timed scorer, and be slowed by it.
  return withLedger(file, async () => {
    const expected = { record, conditions: terms.conditions };
    const queue = new ScorerQueue(scorerSetup, expected, { check: "promote", signal, onProgress });
    const time = duration(most * meanOf(record.seconds));
    onProgress?.(`Leaving out hunks in at most ${count(most, "scoring")} (${time}). Confirming the rest comes on top.`);
    const trimmed = await queue
      .use((scorer) => trim(history, scorer, whole, { most, onProgress }))
      .finally(() => queue.close());
    assertUntouched();
    return trimmed;
  });
}
