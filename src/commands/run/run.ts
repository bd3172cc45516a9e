import { diagnose, error } from "../../core/diagnostic.js";
import { messageOf, usageFault } from "../../core/fault.js";
import { command, type Message, say } from "../../core/message.js";
import type { Options } from "../../core/options.js";
import type { Reply, Result } from "../../core/result.js";
import { count, sentence } from "../../core/wording.js";
import { carriedFrom } from "../../search/ledger/carry.js";
import type { Entry, Stop } from "../../search/ledger/entries.js";
import { type History, historyOf, requireStarted } from "../../search/ledger/history.js";
import { ledgerOf, withLedger } from "../../search/ledger/ledger-file.js";
import { DataWatch } from "../../search/machine/data-watch.js";
import { type News, Notifier } from "../../search/machine/notifier.js";
import { Outside } from "../../search/machine/outside.js";
import { Rehearsal } from "../../search/machine/rehearse.js";
import { RunFiles } from "../../search/machine/run-files.js";
import { type NightOptions, runNight } from "../../search/machine/run-night.js";
import { candidatesFor, selectAgents } from "../../search/machine/select-agents.js";
import { headline, howItStands } from "../../search/report/summary.js";
import { blindCapWarning } from "../../search/report/warnings.js";
import type { Ledger } from "../../store/ledger.js";
import { type PlanFile, readPlanFile } from "../../wizard/plan-file.js";
import { beginRun } from "../shared/begin-run.js";
import { checkRunnable } from "../shared/check-runnable.js";
import { type Consent, consentToStart } from "../shared/consent.js";
import { withPlan } from "../shared/with-plan.js";
import { type StatusData, statusReply } from "../status.js";
import { preview } from "./preview.js";

export interface RunOptions extends Options, Consent, Pick<NightOptions, "attempts" | "onStatus"> {
  /** Go on after the bar is reached, until the budget or `attempts` ends the search. */
  pastBar?: boolean;
  /** Is called once the plan is proven and the rehearsal is over, as the search itself begins. */
  onStarted?(): void;
}

const REMEDIES: Partial<Record<Stop, Message>> = {
  "signed-out": say`Run the agent's command yourself, and sign in or add credit. Then go on with ${command("run")}.`,
  "skeptics-down": say`Mend the skeptic, then go on with ${command("run")}. It hears those gains first.`,
  "scorer-down": say`Mend that (${command("score")} tries the scorer), then go on with ${command("run")}. It judges what is waiting, even with the budget spent.`,
  failing: say`Mend the worker (${command("rehearse")} tries it), then go on with ${command("run")}.`,
  tampered: say`Put it back as it was, then go on with ${command("run")}; or measure a new baseline and sign again.`,
  interrupted: say`Go on with ${command("run")}.`,
};

const lastNews = (history: History): News => ({
  event: "stop",
  text: `${howItStands(history)} ${sentence(history.stopped?.reason ?? "")} ${headline(history)}`,
  stop: history.stopped?.stop ?? null,
});

async function search(file: PlanFile, ledger: Ledger<Entry>, options: RunOptions): Promise<Reply<StatusData>> {
  const files = new RunFiles(ledgerOf(file).absolute);
  files.clear();
  const runnable = await checkRunnable(file, historyOf(ledger.entries), options);
  const { plan, scorerSetup, resumed } = runnable;
  const isForeign = !resumed && ledger.entries.length > 0;
  const carried = isForeign ? carriedFrom(ledger.entries, runnable) : [];
  const replays = resumed?.replays ?? carried;
  const notes = [
    isForeign && "The ledger there is of another objective or baseline. It will be kept under another name.",
    replays.length > 0 &&
      `First, with no worker, ${count(replays.length, "earlier change")} will be made again on what stands, and judged.`,
  ].flatMap((note) => note || []);
  const parts = await candidatesFor(plan.settings);
  const shown = preview(runnable, parts, options, notes);
  const refusal = await consentToStart(options, { check: "run", preview: shown, who: "The owner starts it" });
  if (refusal) return refusal;

  const watch = new DataWatch(scorerSetup);
  const watched = watch.digests();
  const { described, ...agents } = await selectAgents(parts, { ...options, sandbox: runnable.sandbox });
  const deadline = Date.now() + plan.settings.budget_hours * 3_600_000;
  const timeLeft = () => (deadline - Date.now()) / 1000;
  const hasWorked = resumed && ledger.entries.some((entry) => entry.type === "terms" && !entry.byHand);
  const needsWorker = (resumed?.attempts.length ?? 0) < (options.attempts ?? Number.POSITIVE_INFINITY);
  if (!hasWorked && needsWorker) await new Rehearsal(scorerSetup, files, { ...options, timeLeft }).run(agents);
  await beginRun(file, ledger, runnable, { ...options, watched, agents: described });
  for (const spend of files.unpaid) ledger.append(spend);
  files.unpaid = [];
  const blind = blindCapWarning(requireStarted(ledger.entries));
  if (blind) options.onProgress?.(`Warning: ${blind.message}`);

  // Only guidance is read again. The rest stays as it was signed, whatever happens to the file.
  const guidance = () => (readPlanFile(file.absolute, options).plan ?? plan).guidance.remarks;
  options.onStarted?.();
  const notifier = new Notifier(plan.settings.notify, file.root, options);
  try {
    await runNight(runnable, { ...agents, ledger, watch, guidance, outside: new Outside(files, notifier) }, options);
    notifier.tell(lastNews(requireStarted(ledger.entries)));
  } catch (thrown) {
    notifier.tell({ event: "stop", text: `The search broke off: ${messageOf(thrown)}`, stop: null });
    throw thrown;
  } finally {
    files.clear();
    await notifier.close();
  }

  const history = historyOf(ledger.entries);
  const reply = statusReply(file, history, true);
  const { stop, reason = "" } = history?.stopped ?? {};
  const remedy = stop && REMEDIES[stop];
  if (!stop || !remedy) return reply;
  const diagnostic = diagnose(stop, error(reason, remedy));
  return { ...reply, diagnostics: [...(reply.diagnostics ?? []), diagnostic] };
}

/** Runs a signed plan, or goes on with it. */
export function run(options: RunOptions = {}): Promise<Result<StatusData>> {
  return withPlan("run", options, async (file) => {
    const { attempts } = options;
    if (attempts !== undefined && !(Number.isInteger(attempts) && attempts >= 1)) {
      throw usageFault(
        "`--attempts` must be a whole number, 1 or more.",
        "Leave it out to run until the bar or the budget.",
      );
    }
    return withLedger(file, (ledger) => search(file, ledger, options));
  });
}
