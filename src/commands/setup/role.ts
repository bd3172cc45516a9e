import { isError } from "../../core/diagnostic.js";
import { didYouMean } from "../../core/did-you-mean.js";
import { Fault, usageFault } from "../../core/fault.js";
import type { Options } from "../../core/options.js";
import type { Result } from "../../core/result.js";
import { bullets, clip, quote } from "../../core/wording.js";
import { commandControls } from "../../plan/command-controls.js";
import { writtenLimit } from "../../plan/comparison.js";
import type { Plan } from "../../plan/plan.js";
import { comparisonOf, failsIf } from "../../plan/verifiables.js";
import { listed } from "../../scoring/readers/reader.js";
import { fillTemplate } from "../../store/templates.js";
import { digestToReview } from "../../wizard/design-digest.js";
import { type Inspection, inspectReadable, type ReadableInspection } from "../../wizard/inspect.js";
import { planForReviewer } from "../../wizard/plan-for-reviewer.js";
import { requireMet, requireScorerSetup } from "../../wizard/requirements.js";
import { editableSource, scorerSource } from "../../wizard/source-for-reviewer.js";
import { stepOf } from "../../wizard/templates.js";
import { withPlan } from "../shared/with-plan.js";

const ROLES = ["null", "checks", "design", "cheat"] as const;

/** A reviewer may have a small context. */
const PROMPT_CHARACTERS = 9900;

export type RoleName = (typeof ROLES)[number];

export interface RoleOptions extends Options {
  role: RoleName;
  /** For `checks`: the scorer's addresses, so that it need not run. */
  addresses?: string[];
}

export interface RoleData {
  prompt: string;
  /** For `design`: what `reviewed::` has to hold. */
  digest?: string;
}

/** What a prompt with these facts has left for code. */
const roomIn = (name: RoleName, facts: Record<string, string>) =>
  PROMPT_CHARACTERS - fillTemplate(`setup/roles/${name}.md`, facts).length;

async function addressesOf(inspection: Inspection, plan: Plan, options: RoleOptions): Promise<string[]> {
  if (options.addresses) {
    const given = options.addresses.map((address) => address.trim()).filter(Boolean);
    if (given.length > 0 && !given.some((address) => /[\s=]/.test(address))) return given;
    throw usageFault(
      "`--addresses` takes names only: the check writer must not see values.",
      "Write it as `--addresses loss,errors`.",
    );
  }
  if (plan.record) return Object.keys(plan.record.samples);
  const { scoreBase } = await import("../score/score.js");
  const { score, diagnostics } = await scoreBase(inspection, options);
  if (diagnostics.some(isError))
    throw new Fault(diagnostics, inspection.file.formatCommand(`setup step ${stepOf("harness")}`));
  return listed(score.readings)
    .slice(0, 200)
    .map(([address]) => address);
}

async function cheatFacts(inspection: Inspection, plan: Plan): Promise<Record<string, string>> {
  const scorerSetup = requireScorerSetup(inspection, "cheat role");
  const checks = plan.verifiables.flatMap((verifiable) => {
    const comparison = comparisonOf(verifiable);
    const check = comparison && `${comparison.address} ${comparison.op} ${writtenLimit(comparison)}`;
    return check ? `${check}${verifiable.control ? " (a control)" : ""}. It misleads if: ${failsIf(verifiable)}` : [];
  });
  const facts = {
    goal: plan.goal,
    null: plan.null,
    objective: `${plan.objective.direction === "min" ? "lower" : "raise"} ${plan.objective.address}`,
    checks: bullets([...checks, ...commandControls(plan.settings).map((control) => `${control} (a control).`)]),
    editable: plan.settings.editable.join(", "),
    scorer: plan.settings.scorer ?? "",
  };
  const [ran, room] = [plan.record?.ran, roomIn("cheat", { ...facts, source: "", code: "" })];
  const codeIn = (left: number) => editableSource(scorerSetup, ran, inspection.facts?.imports ?? [], left);
  // Each gets half, and what the other leaves.
  const source = await scorerSource(scorerSetup, ran, room - (await codeIn(room / 2)).length);
  return { ...facts, source, code: await codeIn(room - source.length) };
}

async function factsFor(
  name: RoleName,
  inspection: ReadableInspection,
  options: RoleOptions,
): Promise<Record<string, string>> {
  const { plan, scorerSetup } = inspection.facts;
  if (name === "cheat") return cheatFacts(inspection, plan);
  if (name === "design") {
    const facts = {
      plan: planForReviewer(inspection.file.text, plan),
      source: "",
      digest: await digestToReview(inspection),
    };
    return { ...facts, source: await scorerSource(scorerSetup, plan.record?.ran, roomIn(name, facts)) };
  }
  requireMet(inspection, `${name} role`);
  const frame = { question: plan.question, goal: plan.goal };
  if (name === "null") return frame;
  const addresses = await addressesOf(inspection, plan, options);
  const controls = commandControls(plan.settings).join(", and that ");
  const test =
    controls &&
    `\n\nIt is also required of each attempt that ${controls}. That counts as a control and needs no check, so add a control only where it guards something more.`;
  return { ...frame, null: plan.null, test, addresses: clip(addresses.map(quote).join(", "), 6000) };
}

/** The prompt for a fresh reviewer, with only the facts that the role may see. */
export function role(options: RoleOptions): Promise<Result<RoleData>> {
  return withPlan<RoleData>("setup role", options, async (file) => {
    const name = options.role;
    if (!ROLES.includes(name))
      throw usageFault(
        `There is no role ${quote(name)}.`,
        `${didYouMean(name, ROLES)}The roles are ${ROLES.join(", ")}.`,
      );
    if (options.addresses && name !== "checks")
      throw usageFault("Only the role `checks` takes `--addresses`.", "Leave it out.");
    const facts = await factsFor(name, await inspectReadable(file), options);
    const prompt = fillTemplate(`setup/roles/${name}.md`, facts);
    return { data: { prompt, ...(facts.digest && { digest: facts.digest }) }, text: prompt };
  });
}
