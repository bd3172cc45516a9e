import { fault, usageFault } from "../../core/fault.js";
import type { Options } from "../../core/options.js";
import { clip, oneLine } from "../../core/wording.js";
import { masked } from "../../exec/secrets.js";
import { withScoringWorkspace } from "../../scoring/run/scoring-workspace.js";
import { tryOut } from "../../search/judge/try-out.js";
import { historyOf, placeOf, requireStarted } from "../../search/ledger/history.js";
import { belongsTo, readHistory, requireAttempt, withLedger } from "../../search/ledger/ledger-file.js";
import { firstPaths } from "../../search/ledger/paths.js";
import { firstHistory } from "../../search/ledger/terms.js";
import { saveChanges, tryFiles } from "../../search/machine/agents.js";
import { DataWatch } from "../../search/machine/data-watch.js";
import { runNight } from "../../search/machine/run-night.js";
import { ScorerQueue } from "../../search/machine/scorer-queue.js";
import { candidatesFor, selectSkeptic } from "../../search/machine/select-agents.js";
import type { Outlook } from "../../search/ports.js";
import { inspectReadable } from "../../wizard/inspect.js";
import { type PlanFile, planOf } from "../../wizard/plan-file.js";
import { requireMeasured } from "../../wizard/requirements.js";
import { beginRun } from "../shared/begin-run.js";
import { checkRunnable, measuredAt } from "../shared/check-runnable.js";
import { copyEditable } from "./copy-files.js";

type Tried = Outlook & { frozen: string[]; attempt?: number };

/** The checkout's files are the owner's own, so none of them is a scorer's litter. */
const nothingWritten = async () => () => false;

/** Holds the checkout's editable files against the search's best, or the base. */
export async function tryCheckout(file: PlanFile, options: Options): Promise<Tried> {
  const stored = readHistory(file);
  const resumed = stored && belongsTo(stored, planOf(file)) ? stored : undefined;
  const measured = resumed ? await measuredAt(file, resumed) : requireMeasured(await inspectReadable(file));
  const history = resumed ?? firstHistory(measured);
  const rival = history.best ?? history.base;
  const expected = { record: measured.record, conditions: history.terms.conditions };
  const queue = new ScorerQueue(measured.scorerSetup, expected, { ...options, check: "try" });
  return queue
    .use(async (evaluator) => {
      const frozen = await copyEditable(evaluator.scoring, rival.commit);
      options.onProgress?.(`Judging your files against ${rival.n > 0 ? `attempt ${rival.n}` : "the base"}.`);
      const judge = (patch: string) => tryOut(history, evaluator, patch, rival);
      return { ...(await tryFiles(evaluator.scoring, rival.commit, { judge, scorersWrites: nothingWritten })), frozen };
    })
    .finally(() => queue.close());
}

/** Makes the checkout's editable files an attempt on the search's best, and has it judged in full. */
export function keepFiles(file: PlanFile, note: string, options: Options): Promise<Tried> {
  if (note.trim() === "")
    throw usageFault("`--keep` needs a note.", 'Say what you changed: `--keep "a smaller table"`.');
  return withLedger(file, async (ledger) => {
    const runnable = await checkRunnable(file, historyOf(ledger.entries), options);
    const { plan, scorerSetup, resumed } = runnable;
    const { skeptic, described } = await selectSkeptic(await candidatesFor(plan.settings, ["skeptic"]), {
      ...options,
      sandbox: runnable.sandbox,
    });
    const watch = new DataWatch(scorerSetup);
    const agents = ["The last change was made by hand, or by the owner's own agent.", ...described];
    const pastBar = [...(resumed?.finals.values() ?? [])].some(({ reachesBar }) => reachesBar);
    await beginRun(file, ledger, runnable, { ...options, watched: watch.digests(), agents, pastBar, byHand: true });

    const history = requireStarted(ledger.entries);
    const [n, parent] = [history.attempts.length + history.unfinished.length + 1, history.best ?? history.base];
    const { frozen, saved } = await withScoringWorkspace(
      scorerSetup,
      { ...options, check: "try" },
      async (scoring) => ({
        frozen: await copyEditable(scoring, parent.commit),
        saved: await saveChanges(scoring, placeOf(history, n, parent), nothingWritten),
      }),
    );
    const { commit, tree, offence, large = [] } = saved;
    if (commit && !offence) {
      const tried = clip(oneLine(masked(note)), 200);
      ledger.append({ type: "begun", n, parent: parent.n });
      ledger.append({ type: "unjudged", n, parent: parent.n, commit, tree, tried, large: firstPaths(large) });
    }
    await runNight(runnable, { ledger, watch, skeptic }, { ...options, attempts: undefined });
    if (!commit || offence)
      throw fault(
        "try",
        offence ?? `The editable files are just as in ${parent.n > 0 ? `attempt ${parent.n}` : "the base"}.`,
        "Change the code, and try again. No attempt was recorded.",
      );
    const after = requireStarted(ledger.entries);
    if (after.unjudged.some((change) => change.n === n))
      return { status: "undecided", reason: after.stopped?.reason ?? "", frozen, attempt: n };
    const { status, reason, score, detail } = requireAttempt(after, n);
    const final = after.finals.get(n);
    const outcome =
      final && !final.confirmed ? ({ status: "no-gain", reason: final.reason } as const) : { status, reason };
    return { ...outcome, score: final?.score ?? score, detail, frozen, attempt: n };
  });
}
