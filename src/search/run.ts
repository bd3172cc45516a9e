import { randomBytes } from "node:crypto";
import { basename } from "node:path";
import { commandLine } from "../agents/hosts.js";
import { spellFix } from "../brief/commands.js";
import { meanOf, spreadOf } from "../measure/noise.js";
import { wholeObjective } from "../plan/objective.js";
import { samplesOf } from "../plan/record.js";
import { conditionsOf } from "../plan/verifiables.js";
import { type Consent, obtainGo } from "../setup/consent.js";
import type { Options } from "../setup/options.js";
import { type PlanFile, readPlanFile } from "../setup/plan-file.js";
import { prove } from "../setup/prove.js";
import { withPlan } from "../setup/with-plan.js";
import { Ledger } from "../system/ledger.js";
import { diagnose, error } from "../text/diagnostic.js";
import { Fault, Unreadable, usageFault } from "../text/fault.js";
import { some } from "../text/printable.js";
import type { Reply, Result } from "../text/result.js";
import { type Admitted, admit } from "./admit.js";
import { cast, namedAgent, partsOf } from "./casting.js";
import type { Entry, Start, Terms } from "./entries.js";
import { historyOf } from "./history.js";
import { identityOf, ledgerOf, planName } from "./ledger-file.js";
import { Search, type SearchSetup } from "./loop.js";
import { preview } from "./preview.js";
import { rehearseWorker } from "./rehearse.js";
import { type StatusData, statusReply } from "./status.js";
import { Watch } from "./watch.js";

export interface RunOptions extends Options, Consent, Pick<SearchSetup, "attempts" | "onStatus"> {}

const REMEDIES = {
  failing: "Mend the worker (`holdshort rehearse` tries it), then go on with `holdshort run`.",
  tampered: "Put it back as it was, then go on with `holdshort run`; or measure a new baseline and sign again.",
  interrupted: "Go on with `holdshort run`.",
};

function startOf({ plan, record, harness }: Admitted, file: PlanFile, watched: Start["watched"]): Start {
  const objective = wholeObjective(plan.objective);
  if (!objective) throw new Error("A proven plan has an objective.");
  const values = (address: string) => samplesOf(record, address)?.values ?? [];
  return {
    type: "start",
    identity: identityOf(plan),
    commit: harness.repository.commit,
    refs: `refs/holdshort/${planName(file)}/${randomBytes(4).toString("hex")}`,
    objective,
    samples: values(objective.address),
    readings: Object.fromEntries(
      conditionsOf(plan.verifiables).map(({ address }) => [address, meanOf(values(address))]),
    ),
    watched,
  };
}

const termsOf = ({ plan, record }: Admitted, agents: string[]): Terms => ({
  type: "terms",
  goal: plan.goal,
  null: plan.null,
  conditions: conditionsOf(plan.verifiables),
  rule: plan.settings.rule,
  minGain: plan.settings.min_gain ?? spreadOf(samplesOf(record, plan.objective.address ?? "")?.values ?? []).sd,
  overrides: plan.guidance.overrides.map(({ check, said }) => `${check}, by ${said}`),
  skeptics: plan.settings.skeptics,
  ceiling: plan.settings.ceiling,
  agents,
});

async function search(file: PlanFile, ledger: Ledger<Entry>, options: RunOptions): Promise<Reply<StatusData>> {
  const admitted = await admit(file, historyOf(ledger.entries), options);
  const { plan, harness, record, resumed } = admitted;
  const isForeign = !resumed && ledger.entries.length > 0;
  const notes = isForeign
    ? ["The ledger there is of another objective or baseline. It will be kept under another name."]
    : [];
  const parts = await partsOf(plan.settings);
  const shown = preview(admitted, parts, options.attempts, notes);
  const refusal = await obtainGo(options, { check: "run", preview: shown, who: "The owner starts it" });
  if (refusal) return refusal;

  const watch = new Watch(harness);
  const watched = watch.digests();
  const { described, ...agents } = await cast(parts, options);
  if (!resumed) {
    const deadline = Date.now() + plan.settings.budget_hours * 3_600_000;
    await rehearseWorker(harness, agents.worker, { ...options, timeLeft: () => (deadline - Date.now()) / 1000 });
    const kept = isForeign && ledger.setAside();
    if (kept) options.onProgress?.(`The old ledger is now ${basename(kept)}.`);
    ledger.append(startOf(admitted, file, watched));
  }
  ledger.append(termsOf(admitted, described));

  // Only guidance is read again. The rest stays as it was signed, whatever happens to the file.
  const guidance = () => {
    const now = readPlanFile(file.absolute, options).plan;
    return (now instanceof Unreadable ? plan : now).guidance.remarks;
  };
  await new Search({ ...options, ...agents, harness, record, ledger, watch, guidance }).run();

  const history = historyOf(ledger.entries);
  const reply = statusReply(file, history, true);
  const { stop, reason = "" } = history?.stopped ?? {};
  if (stop !== "failing" && stop !== "tampered" && stop !== "interrupted") return reply;
  const diagnostic = spellFix(diagnose(stop, error(reason, REMEDIES[stop])), file.spell);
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
    const { absolute, path } = ledgerOf(file);
    const ledger = await Ledger.open<Entry>(absolute, path);
    return search(file, ledger, options).finally(ledger.close);
  });
}

/** Starts the worker once, to see that it can make an edit. Nothing is kept. */
export function rehearse(options: Options = {}): Promise<Result<{ edited: string[] }>> {
  return withPlan("rehearse", options, async (file) => {
    const proof = await prove(file, { approved: true });
    if (proof.next || !proof.facts?.harness) throw new Fault(proof.diagnostics, proof.next);
    const { harness } = proof.facts;
    const worker = namedAgent(harness.settings, "worker");
    if (worker === "auto")
      throw usageFault(
        "With `worker: auto` there is no worker until one has been screened.",
        "`holdshort run` screens one, and then rehearses it.",
      );
    options.onProgress?.(`Worker: ${commandLine(worker)}`);
    const edited = await rehearseWorker(harness, worker, { ...options, timeLeft: () => 0 });
    return { data: { edited }, before: `The worker started, and edited ${some(edited)}. Nothing was kept.` };
  });
}
