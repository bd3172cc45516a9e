import { canonicalText, digest } from "../text/digest.js";
import { allBlocks, type Block } from "../text/markdown.js";
import { readLimit } from "./comparison.js";
import { bareValue, type Field, findField } from "./fields.js";
import { OBJECTIVE_KEYS } from "./objective.js";
import { type Plan, proseOf } from "./plan.js";
import { comparisonOf, discriminates, failsIf, VERIFIABLE_KEYS } from "./verifiables.js";

// Stored digests are made here. Each takes parsed values that were written, so that a default,
// a new field or another spelling voids none. A change needs a new digest version.

const sorted = (entries: readonly string[] | undefined) => entries && [...entries].sort();

function checksOf(plan: Plan) {
  return plan.verifiables.map((verifiable) => {
    const { address, op, limit, note = verifiable.text } = comparisonOf(verifiable) ?? {};
    return {
      address,
      op,
      limit,
      note: canonicalText(note),
      control: verifiable.control,
      discriminates: discriminates(verifiable),
      failsIf: canonicalText(failsIf(verifiable)),
    };
  });
}

function designOf(plan: Plan) {
  return {
    goal: canonicalText(plan.goal),
    null: canonicalText(plan.null),
    checks: checksOf(plan),
    objective: plan.objective,
    editable: sorted(plan.written.editable),
    scorer: plan.written.scorer,
  };
}

/** What a design review is a review of. */
export const designDigest = (plan: Plan): string => digest(designOf(plan));

export function reviewOf(plan: Plan) {
  const value = (key: string) => bareValue(findField(plan.reviewFields, key)).toLowerCase() || undefined;
  return { verdict: value("verdict"), cause: value("cause")?.replace(/[\s_–—]+/g, "-"), reviewed: value("reviewed") };
}

function noteBeside(field: Field): string {
  const bar = field.key === "bar" ? readLimit(field.value) : undefined;
  return bar && "note" in bar ? bar.note : field.value.slice(bareValue(field).length).replace(/^[\s.;,]+/, "");
}

/** The user's own words. A formatter redraws a table's rules, so only the cells count. */
function notesOf(plan: Plan): string {
  const known = [...VERIFIABLE_KEYS, "address", "direction", "bar", "verdict", "cause", "reviewed"];
  const fields = [...plan.verifiables.flatMap((check) => check.fields), ...plan.objectiveFields, ...plan.reviewFields];
  const text = (block: Block) =>
    block.kind === "heading" ? block.text : block.kind === "paragraph" ? proseOf([block]) : "";
  const notes = [
    ...allBlocks([...plan.own, ...(plan.sections.Baseline?.blocks ?? [])]).map(text),
    ...plan.remarks,
    ...plan.objectiveFields.filter(({ key }) => OBJECTIVE_KEYS.includes(key)).map(noteBeside),
    ...fields.filter(({ key }) => !known.includes(key)).map(({ key, value }) => `${key} ${value}`),
  ];
  return canonicalText(notes.join(" ").replace(/\||:?-{2,}:?|:-:?|-:|(?<=[|\s])-(?=[|\s])|\[[ xX]\]/g, " "));
}

/** What the owner signs: all of the plan but `closed` and the remarks under Guidance. */
export function stampDigest(plan: Plan): string {
  const { closed: _closed, ...written } = plan.written;
  const settings = Object.entries(written).map(([key, value]) => [key, Array.isArray(value) ? sorted(value) : value]);
  const own = [...plan.fields].filter(([key]) => key.startsWith("x-")).map(([key, { value }]) => [key, value]);
  return digest({
    ...designOf(plan),
    settings: Object.fromEntries([...settings, ...own]),
    question: canonicalText(plan.question),
    baseline: plan.record?.seal,
    review: reviewOf(plan),
    overrides: plan.guidance.overrides.map(({ check, digest, said }) => ({ check, digest, said: canonicalText(said) })),
    notes: notesOf(plan),
  });
}

export type StampState = "absent" | "stale" | "current";

export function stampState(plan: Plan): StampState {
  const stamp = plan.fields.get("approved_hash")?.value;
  if (!stamp) return "absent";
  return stamp === stampDigest(plan) ? "current" : "stale";
}

/** Whether the owner signed the plan and has since finished with it. */
export const isClosed = (plan: Plan): boolean => plan.settings.closed && stampState(plan) === "current";
