import { asVersion1, type DigestVersion, digest, versionOfDigest } from "../core/digest.js";
import { allBlocks, type Block } from "../formats/markdown/blocks.js";
import { plain } from "../formats/markdown/inline.js";
import { boundOf } from "./bound.js";
import { readLimit } from "./comparison.js";
import { bareValue, type Field, findField } from "./fields.js";
import { OBJECTIVE_KEYS } from "./objective.js";
import { type Plan, proseOf } from "./plan.js";
import { type ProbeRecord, probeResults } from "./probe-record.js";
import type { Guard } from "./settings.js";
import { readStatements } from "./statements.js";
import { comparisonOf, conditionsOf, discriminates, failsIf, VERIFIABLE_KEYS } from "./verifiables.js";
import { canonicalTextV1, readInlineV1 } from "./version-1.js";

// Stored digests are made here. Each takes parsed values that were written, so that a default,
// a new field or another spelling voids none. A change needs a new digest version.

/** A plan, with the rules by which one version of the digests reads its prose. */
interface Reading {
  plan: Plan;
  /** A digest of the scorer's code. */
  judge?: string;
  /** Takes the marks out of Markdown. */
  unmark(markdown: string): string;
  /** Evens out the quotes, dashes and spaces of text whose Markdown marks are already gone. */
  canonical(text: string): string;
}

/** Text without its wrapping and its style of quotes and dashes. Stored digests depend on it: never change it. */
const canonicalText = (text: string): string =>
  text
    .normalize("NFC")
    .replace(/[‘’“”"]/g, "'")
    .replace(/[‐-―−-]+/g, "-")
    .replaceAll("…", "...")
    // A formatter writes `__init__.py` as `**init**.py`.
    .replace(/_+/g, (run, at: number, all: string) =>
      /^[a-z\d]{2}$/i.test(all.charAt(at - 1) + all.charAt(at + run.length)) ? run : "*".repeat(run.length),
    )
    .replace(/\s+/g, " ")
    .trim();

const readAs = (plan: Plan, version: DigestVersion): Reading =>
  version === 1
    ? {
        plan: { ...plan, ...readStatements(plan.sections, readInlineV1) },
        unmark: (text) => text,
        canonical: canonicalTextV1,
      }
    : { plan, unmark: plain, canonical: canonicalText, judge: version === 3 ? plan.record?.ran?.judge : undefined };

const sorted = (entries: readonly string[] | undefined) => entries && [...entries].sort();

/** A relative limit counts as it is written, so that measuring again voids nothing. */
export const writtenObjective = ({ objective, relativeBar }: Plan) => ({
  ...objective,
  bar: relativeBar ?? objective.bar,
});

function checksOf({ plan, canonical }: Reading) {
  return plan.verifiables.map((verifiable) => {
    const { address, op, limit, relative, note = verifiable.text } = comparisonOf(verifiable) ?? {};
    return {
      address,
      op,
      limit: relative ?? limit,
      note: canonical(note),
      control: verifiable.control,
      discriminates: discriminates(verifiable),
      failsIf: canonical(failsIf(verifiable)),
    };
  });
}

function designOf(reading: Reading) {
  const { plan, unmark, canonical, judge } = reading;
  return {
    judge,
    goal: canonical(unmark(plan.goal)),
    null: canonical(unmark(plan.null)),
    checks: checksOf(reading),
    objective: writtenObjective(plan),
    editable: sorted(plan.written.editable),
    scorer: plan.written.scorer,
    test: plan.written.test,
    build: plan.written.build,
    compare: plan.written.compare,
    samples: sorted(plan.written.samples),
    tolerance: plan.written.tolerance,
  };
}

/** What a design review is a review of. `judge` stands in for the record's, where that is missing or stale. */
export const designDigest = (plan: Plan, version: DigestVersion = 3, judge?: string): string =>
  digest(designOf({ ...readAs(plan, version), ...(judge && { judge }) }), version);

export function reviewOf(plan: Plan) {
  const value = (key: string) => bareValue(findField(plan.reviewFields, key)).toLowerCase() || undefined;
  return { verdict: value("verdict"), cause: value("cause")?.replace(/[\s_–—]+/g, "-"), reviewed: value("reviewed") };
}

function noteBeside(field: Field): string {
  const bar = field.key === "bar" ? readLimit(field.value) : undefined;
  return bar && "note" in bar ? bar.note : field.value.slice(bareValue(field).length).replace(/^[\s.;,]+/, "");
}

/** The user's own words. A formatter redraws a table's rules, so only the cells count. */
function notesOf({ plan, unmark, canonical }: Reading): string {
  const known = [...VERIFIABLE_KEYS, "address", "direction", "bar", "verdict", "cause", "reviewed"];
  const fields = [...plan.verifiables.flatMap((check) => check.fields), ...plan.objectiveFields, ...plan.reviewFields];
  const text = (block: Block) =>
    block.kind === "heading" ? block.text : block.kind === "paragraph" ? proseOf([block]) : "";
  const notes = [
    ...allBlocks([...plan.own, ...(plan.sections.Baseline?.blocks ?? [])])
      .map(text)
      .map(unmark),
    ...plan.remarks,
    ...plan.objectiveFields.filter(({ key }) => OBJECTIVE_KEYS.includes(key)).map(noteBeside),
    ...fields.filter(({ key }) => !known.includes(key)).map(({ key, value }) => `${key} ${value}`),
  ];
  return canonical(notes.join(" ").replace(/\||:?-{2,}:?|:-:?|-:|(?<=[|\s])-(?=[|\s])|\[[ xX]\]/g, " "));
}

/** What the owner signs: all of the plan but `closed`, `guard` and the remarks under Guidance. */
export function stampDigest(signed: Plan, version: DigestVersion = 3): string {
  const reading = readAs(signed, version);
  const { plan, unmark, canonical } = reading;
  const { closed: _closed, guard: _guard, ...written } = plan.written;
  const settings = Object.entries(written).map(([key, value]) => [key, Array.isArray(value) ? sorted(value) : value]);
  const own = [...plan.fields].filter(([key]) => key.startsWith("x-")).map(([key, { value }]) => [key, value]);
  const terms = {
    ...designOf(reading),
    settings: Object.fromEntries([...settings, ...own]),
    question: canonical(unmark(plan.question)),
    baseline: plan.record?.continues?.seal ?? plan.record?.seal,
    review: reviewOf(plan),
    // The seal is left out, so the signature survives trying the same probes again with the same outcomes.
    probes:
      plan.probes?.record &&
      probeResults(plan.probes.record).map(({ name, patch, outcome }) => ({ name, patch, outcome })),
    overrides: plan.guidance.overrides.map(({ check, digest, said }) => ({
      check,
      digest,
      said: canonical(unmark(said)),
    })),
    notes: notesOf(reading),
  };
  return digest(terms, version);
}

export type StampState = "absent" | "stale" | "current";

export function stampState(plan: Plan): StampState {
  const stamp = plan.fields.get("approved_hash")?.value;
  if (!stamp) return "absent";
  return stamp === stampDigest(plan, versionOfDigest(stamp)) ? "current" : "stale";
}

/** Records that the owner closed a plan that was not signed. It never equals a signature's digest. */
export const closingDigest = (plan: Plan): string => digest({ closing: stampDigest(plan, 2) });

/** Whether the owner has finished with the plan as it stands. */
export const isClosed = (plan: Plan): boolean =>
  plan.settings.closed &&
  (stampState(plan) === "current" || plan.fields.get("closed_hash")?.value === closingDigest(plan));

/** What the outcome of a probe depends on, besides its patch. */
export const probeInputs = (plan: Plan): ProbeRecord["inputs"] => ({
  baseline: digest(recordedInputs(plan)),
  checks: digest({
    objective: writtenObjective(plan),
    bound: boundOf(plan),
    conditions: conditionsOf(plan.verifiables).map(({ address, op, limit, relative, control }) => [
      address,
      op,
      relative ?? limit,
      control,
    ]),
    rule: plan.written.rule,
    minGain: plan.written.min_gain,
  }),
});

/** A digest of a patch, whatever git or an editor did to its line ends. */
export const patchDigest = (bytes: Buffer): string =>
  digest(bytes.toString("latin1").replaceAll("\r\n", "\n").trimEnd());

/** The baseline's inputs, in one version, so that an override outlasts measuring the same thing again. */
export const recordedInputs = ({ record }: Plan): Record<string, string> | undefined =>
  record &&
  Object.fromEntries(
    Object.entries((record.continues ?? record).inputs).map(([name, stored]) => [name, asVersion1(stored)]),
  );

/** The seal of a guard on this plan. */
export const guardSeal = (plan: Plan, { score, commit, noisy }: Guard): string =>
  digest({ score, commit, noisy, stamp: plan.fields.get("approved_hash")?.value }).slice(3, 15);

/** Whether the guard is as `close` wrote it. Only a plan that an earlier release signed may have one with no seal. */
export const isGuardSealed = (plan: Plan, guard: Guard): boolean =>
  guard.seal ? guard.seal === guardSeal(plan, guard) : versionOfDigest(plan.fields.get("approved_hash")?.value) < 3;
