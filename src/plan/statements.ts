import { error, type Finding } from "../core/diagnostic.js";
import type { ReadInline } from "../formats/markdown/inline.js";
import { writtenLimit } from "./comparison.js";
import { type Field, readEntries, repeatedFields } from "./fields.js";
import { OBJECTIVE_KEYS, type Objective, readBar, readObjective } from "./objective.js";
import { type BaselineRecord, samplesOf } from "./record.js";
import { limitOver, onBase, type Relative } from "./relative.js";
import type { Sections } from "./sections.js";
import { comparisonOf, readVerifiables, VERIFIABLE_KEYS, type Verifiable } from "./verifiables.js";

const REVIEW_KEYS = ["verdict", "cause", "reviewed"];

/** The parts of a plan that are read word by word: its checks, its objective and its review. */
export interface Statements {
  verifiables: Verifiable[];
  objectiveFields: Field[];
  objective: Partial<Objective>;
  /** Set when the bar is written as `0.8 * base`. The objective then has no bar until the base is measured. */
  relativeBar?: Relative;
  reviewFields: Field[];
  /** Text in those sections that is no check and no field. */
  remarks: string[];
}

export function readStatements(sections: Sections, readInline: ReadInline): Statements & { problems: Finding[] } {
  const { verifiables, remarks, strays } = readVerifiables(sections.Verifiables?.blocks ?? [], readInline);
  const objective = readEntries(sections.Objective?.blocks ?? [], OBJECTIVE_KEYS, readInline);
  const review = readEntries(sections.Review?.blocks ?? [], REVIEW_KEYS, readInline);
  const objectiveFields = objective.flatMap((entry) => entry.fields);
  const reviewFields = review.flatMap((entry) => entry.fields);
  return {
    verifiables,
    objectiveFields,
    objective: readObjective(objectiveFields),
    relativeBar: readBar(objectiveFields).relative,
    reviewFields,
    remarks: [...remarks, ...[...objective, ...review].map((entry) => entry.text).filter(Boolean)],
    problems: [
      ...strays.map((field) =>
        error(`\`${field.key}::\` stands before any check.`, "Move it below the check it belongs to.", field),
      ),
      ...verifiables.flatMap((verifiable) => repeatedFields(verifiable.fields, VERIFIABLE_KEYS)),
      ...repeatedFields(objectiveFields, OBJECTIVE_KEYS),
      ...repeatedFields(reviewFields, REVIEW_KEYS),
    ],
  };
}

/** Gives each relative limit its number, where the baseline has samples of its address. */
export function withBaseline(statements: Statements, record: BaselineRecord | undefined): Statements {
  const repeatsAt = (address = "") => record && samplesOf(record, address)?.values;
  const { objective, objectiveFields } = statements;
  const verifiables = statements.verifiables.map((verifiable) => {
    const comparison = comparisonOf(verifiable);
    const repeats = repeatsAt(comparison?.address);
    if (!comparison?.relative || !repeats) return verifiable;
    const relative = onBase(comparison.relative, comparison.isShift, repeats);
    const measured = { ...comparison, relative, limit: limitOver(relative, repeats) };
    return { ...verifiable, comparison: measured, ...(new Set(repeats).size > 1 && { paired: true as const }) };
  });
  const repeats = repeatsAt(objective.address);
  const { relative, isShift } = readBar(objectiveFields);
  const relativeBar = relative && repeats ? onBase(relative, isShift, repeats) : relative;
  const bar = relativeBar && repeats ? limitOver(relativeBar, repeats) : objective.bar;
  return { ...statements, verifiables, relativeBar, objective: { ...objective, bar } };
}

/** The bar as it is written: `40`, or `0.8 * base`. */
export const writtenBar = ({ objective, relativeBar }: Statements): string | undefined =>
  writtenLimit({ limit: objective.bar, relative: relativeBar });
