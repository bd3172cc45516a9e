import { shellWord } from "../core/format-command.js";
import { timestamp } from "../core/timestamp.js";
import { withFields, withGuidance, withSection } from "../plan/edit.js";
import { guidanceLine } from "../plan/guidance.js";
import { OPERATOR_FOR, readDirection } from "../plan/objective.js";
import { parsePlan } from "../plan/plan.js";
import { discriminates } from "../plan/verifiables.js";
import type { CruxPlan } from "./read-crux.js";

const SAME = ["base", "mode", "budget_hours", "attempt_minutes", "min_gain"];

const NOTES: Record<string, string> = {
  approved: "an approval never carries over",
  baseline: "the base is measured afresh",
  frozen: "here all is frozen that `editable` does not name",
  writable: "those are output folders, not editable code",
};

/** crux uses no shell, so what a shell would act on has to be quoted. */
const forShell = (command: string) =>
  command.replace(/(?:"[^"]*"|'[^']*'|\S)+/g, (word) => (/["'\\]/.test(word) ? word : shellWord(word)));

function fromLean(text: string, { fields, body }: CruxPlan, used: Set<string>): string {
  const [address, way = "", bar, ...more] = (fields.get("objective") ?? "").split(/\s+/);
  const direction = readDirection(way);
  let plan = text;
  if (direction && bar && more.length === 0) {
    used.add("objective");
    plan = plan.replace("<<address>> <<bar-op>> <<bar>>", () => `${address} ${OPERATOR_FOR[direction]} ${bar}`);
    plan = withSection(plan, "Objective", `- address:: ${address}\n- direction:: ${direction}\n- bar:: ${bar}`);
  }
  const remarks = body.split(/\n\s*\n|\n(?=[-*] )/).filter(Boolean);
  return remarks.reduce(
    (now, remark) =>
      withGuidance(now, guidanceLine({ time: timestamp(), name: "imported", text: remark.replace(/^[-*] /, "") })),
    plan,
  );
}

function fromFlightPlan(text: string, { fields, sections }: CruxPlan, used: Set<string>): string {
  // What an earlier run found is not part of a check.
  const checks = sections.Verifiables?.replace(/\s*\(found:.*\)[ \t]*$/gm, "").replace(
    /^(\s*[-*] )\[[xX-]\]/gm,
    "$1[ ]",
  );
  const names = ["Question", "Goal", "Null", "Verifiables", "Objective", "Guidance"] as const;
  const plan = names.reduce(
    (now, name) => withSection(now, name, name === "Verifiables" ? checks : sections[name]),
    text,
  );
  const others = parsePlan(plan).verifiables.filter((check) => !check.control && !discriminates(check)).length;
  const rule = fields.get("rule") === "m-of-n" ? `${fields.get("rule_m")}-of-${others}` : fields.get("rule");
  used.add("rule").add("rule_m");
  return rule ? withFields(plan, { rule }) : plan;
}

/** Fills our skeleton from a crux plan, and lists what did not carry over. */
export function fromCrux(crux: CruxPlan, skeleton: string, repo: string): { text: string; lost: string[] } {
  const { fields, isFlightPlan } = crux;
  const direct = [...SAME, ...(isFlightPlan ? [] : ["editable"])].filter((key) => fields.get(key));
  const [scorer, worker] = [fields.get("scorer"), isFlightPlan ? undefined : (fields.get("worker") ?? "opus high")];
  const text = withFields(skeleton, {
    repo,
    ...Object.fromEntries(direct.map((key) => [key, fields.get(key)])),
    ...(scorer && { scorer: forShell(scorer) }),
    ...(worker && { worker: `claude ${worker}` }),
  });
  const used = new Set([...direct, "type", "anchor", "repo", "scorer", ...(worker ? ["worker"] : [])]);
  const filled = (isFlightPlan ? fromFlightPlan : fromLean)(text, crux, used);
  const unused = [...fields].filter(([key, value]) => value && !used.has(key));
  const lost = [
    ...unused.filter(([key]) => Object.hasOwn(NOTES, key)).map(([key, value]) => `\`${key}: ${value}\`: ${NOTES[key]}`),
    ...unused.filter(([key]) => !Object.hasOwn(NOTES, key)).map(([key, value]) => `\`${key}: ${value}\``),
    ...[...crux.otherHeadings, ...["Baseline", "Review"].filter((name) => name in crux.sections)].map(
      (name) => `the section ${name}`,
    ),
    "`CRUX_ATTEMPT`, which the scorer does not get here",
  ];
  return { text: filled, lost };
}
