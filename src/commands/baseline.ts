import { diagnoseAll, exitCodeOf, isError } from "../core/diagnostic.js";
import { Fault, usageFault } from "../core/fault.js";
import { meanOf } from "../core/mean.js";
import { command, messageParagraphs, say } from "../core/message.js";
import type { Options } from "../core/options.js";
import type { Reply, Result } from "../core/result.js";
import { columns } from "../core/table.js";
import { duration } from "../core/wording.js";
import { stampState } from "../plan/digests.js";
import { withRecord } from "../plan/edit.js";
import { invalidFields } from "../plan/places.js";
import type { Plan } from "../plan/plan.js";
import { type BaselineRecord, recordLines, samplesOf } from "../plan/record.js";
import { claimOf, comparisonOf, heldOutAddress, printedAddress } from "../plan/verifiables.js";
import { continuing } from "../scoring/baseline/continued-record.js";
import { describeBase, describeComparison, describeObjective } from "../scoring/baseline/describe.js";
import { FEWEST_REPEATS, MOST_REPEATS, measureBaseline } from "../scoring/baseline/measure.js";
import { describeEmptied } from "../scoring/probes/emptied.js";
import { withScoringWorkspace } from "../scoring/run/scoring-workspace.js";
import { sandboxWarnings } from "../scoring/sandbox/sandbox.js";
import { belongsTo, readHistory } from "../search/ledger/ledger-file.js";
import { inspectReadable } from "../wizard/inspect.js";
import { type PlanFile, planOf, readPlanFile } from "../wizard/plan-file.js";
import { requireScorerSetup } from "../wizard/requirements.js";
import { stepOf } from "../wizard/templates.js";
import { requireWritable, updatePlan } from "../wizard/update-plan.js";
import { withPlan } from "./shared/with-plan.js";

export interface BaselineOptions extends Options {
  /** Score the base exactly this often: 3 or more. */
  repeats?: number;
}

export interface BaselineData {
  path: string;
  record: BaselineRecord;
}

function summary(path: string, plan: Plan, record: BaselineRecord, address: string): string {
  const rows = [
    ["Today", describeBase(plan, address) ?? ""],
    ...(plan.settings.holdout ? [["Held out", describeBase(plan, heldOutAddress(address)) ?? ""]] : []),
    ["Bar", describeObjective(plan) ?? "not set yet"],
    ["Scorer", `${duration(meanOf(record.seconds))} a run`],
    ...(record.testSeconds === undefined ? [] : [["Test", `passes, in ${duration(record.testSeconds)}`]]),
    ...(record.compared ? [["Compare", describeComparison(plan) ?? ""]] : []),
    ["Emptied", describeEmptied(plan, address)],
  ];
  return `Recorded the baseline in ${path}.\n${columns(rows)}`;
}

async function replyAfterRecording(
  file: PlanFile,
  record: BaselineRecord,
  address: string,
  options: Options,
): Promise<Reply<BaselineData>> {
  const { verdict, facts } = await inspectReadable({
    ...readPlanFile(file.absolute, options),
    formatCommand: file.formatCommand,
  });
  const step = stepOf("baseline");
  const state = verdict.steps.find((page) => page.step === step)?.state;
  // When the baseline's page is waiting, the causes are on the pages before it. So is a scorer that was seen to be editable.
  const diagnostics = verdict.diagnostics.filter(
    (d) => d.step === step || ((state === "waiting" || record.ran?.prints) && isError(d) && (d.step ?? 0) < step),
  );
  return {
    data: { path: file.path, record },
    diagnostics: [...diagnostics, ...(await sandboxWarnings(facts.plan.settings))],
    exitCode: state === "unmet" ? 1 : exitCodeOf(diagnostics),
    before: summary(file.path, facts.plan, record, address),
    next: file.formatCommand(
      verdict.standing === "passed" && stampState(facts.plan) === "current"
        ? "setup done"
        : `setup step ${verdict.current.step}`,
    ),
  };
}

/** `file` is the plan as it was before the new record. */
function orphanedSearchNote(file: PlanFile, options: Options): string | undefined {
  const history = readHistory(file);
  const now = planOf(readPlanFile(file.absolute, options));
  return history?.attempts.length && belongsTo(history, planOf(file)) && !belongsTo(history, now)
    ? "The search so far belongs to the old baseline. The next run sets its ledger aside. If the base or a command changed and the objective did not, it judges the old gains again; otherwise promote them first."
    : undefined;
}

/** Measures the base, its noise and its response, and writes the record under `## Baseline`. */
export function baseline(options: BaselineOptions = {}): Promise<Result<BaselineData>> {
  return withPlan("baseline", options, async (file) => {
    const { repeats } = options;
    if (repeats !== undefined && !(Number.isInteger(repeats) && repeats >= FEWEST_REPEATS && repeats <= MOST_REPEATS)) {
      throw usageFault(
        `\`--repeats\` must be a whole number from ${FEWEST_REPEATS} to ${MOST_REPEATS}.`,
        "Fewer cannot show the noise. Leave it out to let the scores decide.",
      );
    }
    const inspection = await inspectReadable(file);
    const { plan } = inspection.facts;
    const scorerSetup = requireScorerSetup(inspection, "measuring");
    const limit = diagnoseAll("settings", invalidFields(plan, "attempt_minutes"), file.path);
    if (limit.length > 0) throw new Fault(limit, file.formatCommand(`setup step ${stepOf("settings")}`));
    requireWritable(file);

    const addressesOf = (heldOut?: true) => [
      ...new Set(
        plan.verifiables.flatMap((check) => (check.heldOut === heldOut && comparisonOf(check)?.address) || []),
      ),
    ];
    const [addresses, heldOutAddresses] = [addressesOf(), addressesOf(true).map(printedAddress)];
    const lineOf = (address: string) =>
      plan.verifiables.find((check) => comparisonOf(check)?.address === address)?.line;
    const unitOf = (address: string) => plan.record && samplesOf(plan.record, address)?.unit;
    const objective = claimOf(plan)?.address ?? "";
    let record: BaselineRecord | undefined;
    let difference: string | undefined;
    try {
      const measured = await withScoringWorkspace(scorerSetup, { ...options, check: "baseline-scored" }, (scoring) =>
        measureBaseline(scoring, { objective, addresses, heldOutAddresses, lineOf, unitOf, repeats }),
      );
      const kept = await continuing(plan, measured, scorerSetup);
      ({ record, difference } = kept);
      await updatePlan(file, (text) => withRecord(text, kept.record));
    } catch (thrown) {
      if (!(thrown instanceof Fault)) throw thrown;
      if (record) {
        // The measurement may have taken hours, so it is handed over and not dropped.
        const after = `The record was not written. Mend the plan, then paste this under \`## Baseline\`:\n\n${recordLines(record).join("\n")}`;
        return { data: { path: file.path, record }, diagnostics: thrown.diagnostics, after };
      }
      const at = { step: stepOf("baseline"), file: file.path, line: plan.fields.get("scorer")?.line };
      const lines: Record<string, number | undefined> = {
        "baseline-scored": at.line,
        compare: plan.fields.get("compare")?.line,
      };
      const placed = thrown.diagnostics.map((d) => (d.check in lines ? { ...at, line: lines[d.check], ...d } : d));
      throw new Fault(placed, file.formatCommand(`setup step ${at.step}`));
    }
    const signature = difference
      ? say`The owner has to ${command("approve")} again, since ${difference}.`
      : "The signature still holds: the scorer, its data and the numbers are as they were.";
    const reply = await replyAfterRecording(file, record, objective, options);
    return {
      ...reply,
      after: messageParagraphs(stampState(plan) === "current" && signature, orphanedSearchNote(file, options)),
    };
  });
}
