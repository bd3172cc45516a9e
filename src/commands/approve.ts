import { describeProblems } from "../core/diagnostic.js";
import { fault } from "../core/fault.js";
import { command, say } from "../core/message.js";
import type { Options } from "../core/options.js";
import type { Result } from "../core/result.js";
import { labelled } from "../core/table.js";
import { timestamp } from "../core/timestamp.js";
import { oneLine, paragraphs } from "../core/wording.js";
import { stampDigest } from "../plan/digests.js";
import { withFields } from "../plan/edit.js";
import { findField } from "../plan/fields.js";
import { type Plan, parsePlan } from "../plan/plan.js";
import { conditionsOf, heldOutAddress, showCondition } from "../plan/verifiables.js";
import { describeBase, describeComparison, describeObjective } from "../scoring/baseline/describe.js";
import { describeProbes } from "../scoring/probes/describe.js";
import { describeEmptied } from "../scoring/probes/emptied.js";
import { describeSandbox } from "../scoring/sandbox/sandbox.js";
import { describeReach } from "../scoring/stats/reach.js";
import { planOf } from "../wizard/plan-file.js";
import { refuseClosed, requireProven } from "../wizard/prove.js";
import { updatePlan } from "../wizard/update-plan.js";
import { type Consent, obtainConsent } from "./shared/consent.js";
import { signerName } from "./shared/signer.js";
import { withPlan } from "./shared/with-plan.js";

export interface ApproveOptions extends Options, Consent {}

export interface Stamp {
  approved: string;
  approved_by: string;
  approved_hash: string;
}

export interface ApproveData {
  path: string;
  stamp: Stamp;
}

/** What the owner is signing. */
function terms(plan: Plan): string {
  const { settings, guidance } = plan;
  const others = conditionsOf(plan.verifiables).filter(({ discriminates }) => !discriminates);
  const skeptic = settings.skeptic_command ?? settings.skeptic ?? settings.worker;
  const rows = [
    ["Goal", plan.goal],
    ["Null", plan.null],
    ["Objective", describeObjective(plan)],
    ...others.map((condition) => [condition.control ? "Control" : "Check", showCondition(condition)]),
    ["Baseline", describeBase(plan)],
    ["Emptied", describeEmptied(plan)],
    ["Reviewer", findField(plan.reviewFields, "reviewer")?.value],
    ["Probes", describeProbes(plan)],
    ["Editable", settings.editable.join(", ")],
    ["Depends on", settings.depends?.join(", ")],
    ["Prepare", settings.prepare],
    ["Build", settings.build],
    ["Scorer", settings.scorer],
    ["Test", settings.test],
    ["Compare", describeComparison(plan)],
    ["Samples", settings.samples?.join(", ")],
    [
      "Held out",
      settings.holdout && `${settings.holdout} (${describeBase(plan, heldOutAddress(plan.objective.address ?? ""))})`,
    ],
    ["Sandbox", settings.sandbox === "off" ? undefined : `${settings.sandbox ?? "auto"}. ${describeSandbox(settings)}`],
    ["Launcher", settings.launcher],
    ["Worker", settings.worker_command ?? settings.worker],
    ["MCP", settings.mcp ? "the agents get your MCP servers" : undefined],
    ["Notify", settings.notify],
    ["Skeptics", settings.skeptics && `${settings.skeptics}: ${skeptic}`],
    ["Budget", `${settings.budget_hours} h, at most ${settings.attempt_minutes} min an attempt`],
    ["Money", settings.budget_usd ? `at most $${settings.budget_usd}` : undefined],
    ["Tokens", settings.budget_tokens ? `at most ${settings.budget_tokens}` : undefined],
    ["Stall", settings.stall ? `stop after ${settings.stall} in a row with no gain` : undefined],
    ["Reach", describeReach(plan)],
    ...guidance.overrides.map(({ check, said }) => ["Override", `${check}, by ${said}`]),
  ];
  return labelled(rows, (text) => oneLine(text.replaceAll("\n", " ⏎ ")));
}

/** The owner's signature. Nothing in the wizard calls this. */
export function approve(options: ApproveOptions = {}): Promise<Result<ApproveData>> {
  return withPlan<ApproveData>("approve", options, async (file) => {
    const plan = planOf(file);
    refuseClosed(plan, "approved");
    if (plan.settings.draft)
      throw fault(
        "approval",
        "The plan is a draft, so it cannot be signed.",
        "When it is finished, take `draft` out of the front matter.",
      );
    const warnings = (await requireProven(file)).warnings.filter(({ check }) => check !== "approval");
    const shown = `${file.path}\n${terms(plan)}`;
    const preview = paragraphs(shown, describeProblems(warnings, file.formatCommand));
    const refusal = await obtainConsent(options, {
      check: "approval",
      preview,
      question: "Sign this plan?",
      who: "The owner signs",
    });
    if (refusal) return refusal;

    const stamp: Stamp = {
      approved: timestamp(),
      approved_by: await signerName(file),
      approved_hash: stampDigest(plan),
    };
    await updatePlan(file, (now) => {
      if (stampDigest(parsePlan(now)) === stamp.approved_hash) return withFields(now, { ...stamp });
      throw fault(
        "approval",
        "The plan changed while it was being shown, so it was not signed.",
        say`Read it again: ${command("approve")}.`,
      );
    });
    return {
      data: { path: file.path, stamp },
      diagnostics: warnings,
      before: options.yes ? shown : undefined,
      after: `Signed by ${stamp.approved_by}. A change to what the plan means clears the signature; new guidance does not. Start the search when you are ready.`,
      next: file.formatCommand("run"),
    };
  });
}
