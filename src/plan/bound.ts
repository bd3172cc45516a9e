import { type Block, proseLines } from "../formats/markdown/blocks.js";
import { plainLines } from "../formats/markdown/inline.js";
import { readLimit } from "./comparison.js";
import { type Field, findField, readEntries } from "./fields.js";
import { gain, OBJECTIVE_KEYS, type Objective } from "./objective.js";

/** Read apart from the other fields, because stored digests count `bound::` as a note. */
export function findBound(blocks: readonly Block[]): Field | undefined {
  if (!proseLines(blocks).some(({ text }) => /bound/i.test(text))) return undefined;
  const fields = readEntries(blocks, [...OBJECTIVE_KEYS, "bound"], plainLines).flatMap((entry) => entry.fields);
  return findField(fields, "bound");
}

/** The best score that is possible, or why the field gives none. */
export function readBound(field: Field, { direction, bar }: Partial<Objective>): number | { problem: string } {
  const read = readLimit(field.head);
  if ("problem" in read) return read;
  if (read.limit === undefined) return { problem: "it is not one plain number" };
  const isBackwards = direction !== undefined && bar !== undefined && gain(direction, bar, read.limit) > 0;
  return isBackwards ? { problem: `the bar, ${bar}, lies past it` } : read.limit;
}

export function boundOf(plan: { boundField?: Field; objective: Partial<Objective> }): number | undefined {
  const bound = plan.boundField && readBound(plan.boundField, plan.objective);
  return typeof bound === "number" ? bound : undefined;
}
