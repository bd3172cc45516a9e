import type { Caller } from "../../core/caller.js";
import { fault, usageFault } from "../../core/fault.js";
import { meanOf } from "../../core/mean.js";
import { command, say } from "../../core/message.js";
import { count, duration, some } from "../../core/wording.js";
import { stampState } from "../../plan/digests.js";
import { gain } from "../../plan/objective.js";
import type { History, Node } from "../../search/ledger/history.js";
import { belongsTo, withLedger } from "../../search/ledger/ledger-file.js";
import { DataWatch } from "../../search/machine/data-watch.js";
import { type LentScorer, ScorerQueue } from "../../search/machine/scorer-queue.js";
import { type Trimmed, trim } from "../../search/promote/minimal.js";
import { skepticsNote } from "../../search/promote/part.js";
import { leaveOutSteps, showAttempts, stepsLeft } from "../../search/promote/without.js";
import { type PlanFile, planOf } from "../../wizard/plan-file.js";
import { checkRunnable } from "../shared/check-runnable.js";

const DEFAULT_SCORINGS = 200;
const INSTEAD = "`--squash` takes the whole change, and runs nothing.";

export interface Cuts extends Caller {
  /** Leave out these steps of the attempt's lineage. */
  without?: number[];
  /** As `squash`, less each hunk that the scorer shows to gain nothing. */
  minimal?: boolean;
  /** The most runs of the scorer that `minimal` spends on choosing hunks. */
  scorings?: number;
}

function requireGain({ nodes, base, start }: History, n: number): Node {
  const node = nodes.find((each) => each.n === n);
  if (node && gain(start.objective.direction, node.score, base.score) > 0) return node;
  throw usageFault(`Attempt ${n} has no standing gain over the base, so there is none to keep.`, INSTEAD);
}

async function cut(
  history: History,
  scorer: LentScorer,
  n: number,
  cuts: Cuts,
  scorerSeconds: number,
): Promise<Partial<Trimmed>> {
  const { without, minimal, scorings: most = DEFAULT_SCORINGS, onProgress } = cuts;
  if (without) onProgress?.(`Judging attempt ${n} without ${showAttempts(without)} against the base.`);
  const rest = without && (await leaveOutSteps(history, scorer, n, without));
  const part = rest && { tree: rest.node.commit, history: rest.history, leftOut: skepticsNote(history, n).join(" ") };
  if (!minimal) return { part };
  const time = duration(most * scorerSeconds);
  onProgress?.(`Leaving out hunks in at most ${count(most, "scoring")} (${time}). Confirming the rest comes on top.`);
  const now = rest?.history ?? history;
  return { part, ...(await trim(now, scorer, requireGain(now, n), { most, onProgress })) };
}

/** Cuts an attempt down with the plan's own scorer, under the terms that the search had. */
export async function cutDown(file: PlanFile, history: History, n: number, cuts: Cuts): Promise<Partial<Trimmed>> {
  const { start, terms } = history;
  const { signal, onProgress, without } = cuts;
  const flag = without ? "`--without`" : "`--minimal`";
  if (without) stepsLeft(history, n, without);
  else requireGain(history, n);
  const plan = planOf(file);
  if (!belongsTo(history, plan) || stampState(plan) !== "current")
    throw fault(
      "approval",
      `${flag} runs the plan's scorer, and the plan is no longer as it was signed for this search.`,
      say`Undo the edit. If it left the objective, the checks and the baseline alone, ${command("approve")} will do. ${INSTEAD}`,
    );
  if (plan.settings.closed)
    throw fault(
      "approval",
      `${flag} runs the plan's scorer, and the plan is closed.`,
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
    const trimmed = await queue
      .use((scorer) => cut(history, scorer, n, cuts, meanOf(record.seconds)))
      .finally(() => queue.close());
    assertUntouched();
    return trimmed;
  });
}
