import type { Block } from "../formats/markdown/blocks.js";
import type { ReadInline } from "../formats/markdown/inline.js";
import { showNumber } from "../formats/number.js";
import { type Comparison, type Operator, readComparison, type Unparsed, writtenLimit } from "./comparison.js";
import { bareValue, type Field, findField, type ListEntry, readEntries } from "./fields.js";
import type { Relative } from "./relative.js";

export const VERIFIABLE_KEYS = ["fails-if", "discriminates"];

/** One check of the plan, as it was written. */
export interface Verifiable {
  /** Without its box and its tag. */
  text: string;
  control: boolean;
  /** It names an address of the held-out scorer. */
  heldOut?: true;
  /** Its limit is relative to a number that is noisy. */
  paired?: true;
  comparison: Comparison | Unparsed;
  fields: Field[];
  line: number;
  column: number;
  /** The column of the operator, where there is one. */
  opColumn: number;
}

/** A check that can be evaluated. */
export interface Condition {
  address: string;
  op: Operator;
  limit: number;
  /** How the limit was written, if not as a number. */
  relative?: Relative;
  /** The base's number is noisy, so a control is compared with fresh runs of the base instead of `limit`. */
  paired?: true;
  control: boolean;
  heldOut?: true;
  discriminates: boolean;
  failsIf: string;
  line: number;
}

const BOX = /^\[[ xX]?\] ?/;
const CONTROL = /^\[ ?(?:outcome[-_ ‐-―]neutral|control|neutral) ?\] ?/i;

function toVerifiable({ text: typed, first, fields }: ListEntry): Verifiable {
  const unboxed = typed.replace(BOX, "");
  const text = unboxed.replace(CONTROL, "");
  const opColumn = first.column + Math.max(0, first.text.search(/[<>=!≤≥≠]/));
  const place = { line: first.line, column: first.column, opColumn };
  return { text, control: text !== unboxed, comparison: readComparison(text), fields: [...fields], ...place };
}

/** The checks, each with the fields below it, and the text and fields that belong to none. */
export function readVerifiables(blocks: readonly Block[], readInline: ReadInline) {
  const verifiables: Verifiable[] = [];
  const remarks: string[] = [];
  const strays: Field[] = [];
  let checkDepth = Number.POSITIVE_INFINITY;
  for (const entry of readEntries(blocks, VERIFIABLE_KEYS, readInline)) {
    const candidate = toVerifiable(entry);
    // A comparison is a check wherever it stands. Other text is one only if it has a bullet beside the checks.
    const looksLikeOne = "address" in candidate.comparison || candidate.control || BOX.test(entry.text);
    if (entry.text && (looksLikeOne || (entry.bulleted && entry.depth <= checkDepth))) {
      verifiables.push(candidate);
      if (entry.bulleted) checkDepth = Math.min(checkDepth, entry.depth);
      continue;
    }
    if (entry.text) remarks.push(entry.text);
    (verifiables.at(-1)?.fields ?? strays).push(...entry.fields);
  }
  return { verifiables, remarks, strays };
}

export const failsIf = (verifiable: Verifiable): string => findField(verifiable.fields, "fails-if")?.value ?? "";

/** Whether the check is marked as the discriminating one. Undefined when the mark is neither yes nor no. */
export function discriminates(verifiable: Verifiable): boolean | undefined {
  const field = findField(verifiable.fields, "discriminates");
  if (!field || /^(false|no)$/i.test(bareValue(field))) return false;
  return /^(true|yes)$/i.test(bareValue(field)) ? true : undefined;
}

export const comparisonOf = ({ comparison }: Verifiable): Comparison | undefined =>
  "address" in comparison ? comparison : undefined;

/** The discriminating check, when exactly one is marked. */
export function discriminating(plan: { verifiables: readonly Verifiable[] }): Verifiable | undefined {
  const [only, second] = plan.verifiables.filter(discriminates);
  return second ? undefined : only;
}

/** The discriminating check's comparison, and the place of its operator. */
export function claimOf(plan: { verifiables: readonly Verifiable[] }) {
  const marked = discriminating(plan);
  const comparison = marked && comparisonOf(marked);
  return marked && comparison && { ...comparison, at: { line: marked.line, column: marked.opColumn } };
}

/** The checks that have no blank and no fault. One with a relative limit is among them once the base is measured. */
export function conditionsOf(verifiables: readonly Verifiable[]): Condition[] {
  return verifiables.flatMap((verifiable) => {
    const { address, op, limit, relative } = comparisonOf(verifiable) ?? {};
    if (address === undefined || op === undefined || limit === undefined) return [];
    const { control, heldOut, paired, line } = verifiable;
    return {
      address,
      op,
      limit,
      ...(relative && { relative }),
      ...(paired && { paired }),
      control,
      ...(heldOut && { heldOut }),
      discriminates: !!discriminates(verifiable),
      failsIf: failsIf(verifiable),
      line,
    };
  });
}

export const writtenCondition = (condition: Condition): string =>
  `${condition.address} ${condition.op} ${writtenLimit(condition)}`;

/** With the number that a relative limit comes to, unless that would give away a held-out one. */
export const showCondition = (condition: Condition, show: (limit: number) => string = showNumber): string =>
  `${writtenCondition(condition)}${condition.relative && !condition.heldOut ? ` (${show(condition.limit)})` : ""}`;

const HELD_OUT = "holdout.";

/** How a check, and the baseline, name an address of the held-out scorer. */
export const heldOutAddress = (address: string): string => HELD_OUT + address;

/** The same address, as that scorer prints it. */
export const printedAddress = (address: string): string =>
  address.startsWith(HELD_OUT) ? address.slice(HELD_OUT.length) : address;

/** Only for a plan that has a held-out scorer: in any other, such an address is the scorer's own. */
export const markHeldOut = (verifiable: Verifiable): Verifiable =>
  comparisonOf(verifiable)?.address.startsWith(HELD_OUT) ? { ...verifiable, heldOut: true } : verifiable;
