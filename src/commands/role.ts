import { isError } from "../core/diagnostic.js";
import { didYouMean } from "../core/did-you-mean.js";
import { Fault, usageFault } from "../core/fault.js";
import type { Options } from "../core/options.js";
import type { Result } from "../core/result.js";
import { quote } from "../core/wording.js";
import { numberLines } from "../formats/lines.js";
import { allBlocks } from "../formats/markdown/blocks.js";
import { designDigest } from "../plan/digests.js";
import type { Plan } from "../plan/plan.js";
import { describeBase } from "../scoring/describe.js";
import { describeEmptied } from "../scoring/probes/emptied.js";
import { fillTemplate } from "../store/templates.js";
import { goal } from "../wizard/checks/goal.js";
import { nullCheck } from "../wizard/checks/null.js";
import { question } from "../wizard/checks/question.js";
import { type Inspection, inspectReadable, requireChecks } from "../wizard/inspect.js";
import { withPlan } from "./with-plan.js";

const ROLES = ["null", "checks", "design"] as const;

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
  const { scoreBase } = await import("./score.js");
  const { score, diagnostics } = await scoreBase(inspection, options);
  if (diagnostics.some(isError)) throw new Fault(diagnostics, inspection.file.formatCommand("setup step 3"));
  return [...score.readings.keys()].slice(0, 200);
}

/** The plan less Guidance, the last review and the templateText, with the record in words. */
function forTheReviewer(text: string, plan: Plan): string {
  const { Guidance, Review } = plan.sections;
  const blocks = allBlocks([...plan.own, ...Object.values(plan.sections).flatMap((section) => section.blocks)]);
  const hidden = [
    ...[Guidance, Review].flatMap((section) => (section ? { line: section.heading.line, end: section.end } : [])),
    ...blocks.filter((block) => block.kind === "comment" || block === plan.recordFence),
  ];
  const today = Object.keys(plan.record?.samples ?? {})
    .slice(0, 20)
    .map((address) => `- ${describeBase(plan, address)}`);
  const lines = numberLines(text).flatMap(({ text, line }) => {
    if (plan.record && line === plan.recordFence?.line)
      return [...today, `- With the editable files emptied: ${describeEmptied(plan)}`];
    const isFrontNote = line < plan.frontMatterEnd && /^(#|approved)/.test(text);
    return isFrontNote || hidden.some((span) => span.line <= line && line <= span.end) ? [] : [text];
  });
  return lines
    .join("\n")
    .replace(/\n{3,}/g, "\n\n")
    .trim();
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
    const inspection = await inspectReadable(file);
    const { plan } = inspection.facts;
    const fill = (values: Record<string, string>) => fillTemplate(`setup/roles/${name}.md`, values);
    if (name === "design") {
      const digest = designDigest(plan);
      const prompt = fill({ plan: forTheReviewer(file.text, plan), digest });
      return { data: { prompt, digest }, text: prompt };
    }
    requireChecks(inspection, name === "null" ? [question, goal] : [question, goal, nullCheck]);
    const frame = { question: plan.question, goal: plan.goal };
    const addresses = name === "checks" ? await addressesOf(inspection, plan, options) : [];
    const prompt = fill(
      name === "null" ? frame : { ...frame, null: plan.null, addresses: addresses.map((a) => `\`${a}\``).join(", ") },
    );
    return { data: { prompt }, text: prompt };
  });
}
