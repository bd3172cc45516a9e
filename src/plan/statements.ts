import type { Finding } from "../core/diagnostic.js";
import { error } from "../core/diagnostic.js";
import type { ReadInline } from "../formats/markdown/inline.js";
import type { Field } from "./fields.js";
import { readEntries, repeatedFields } from "./fields.js";
import type { Objective } from "./objective.js";
import { OBJECTIVE_KEYS, readObjective } from "./objective.js";
import type { Sections } from "./sections.js";
import type { Verifiable } from "./verifiables.js";
import { readVerifiables, VERIFIABLE_KEYS } from "./verifiables.js";

const REVIEW_KEYS = ["verdict", "cause", "reviewed"];

/** The parts of a plan that are read word by word: its checks, its objective and its review. */
export interface Statements {
  verifiables: Verifiable[];
  objectiveFields: Field[];
  objective: Partial<Objective>;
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
