import { error, type Findings, warning } from "../../core/diagnostic.js";
import { command, say } from "../../core/message.js";
import { quote } from "../../core/wording.js";
import { proseLines } from "../../formats/markdown/blocks.js";
import { writtenLimit } from "../../plan/comparison.js";
import { headingPlace, under } from "../../plan/places.js";
import type { Plan } from "../../plan/plan.js";
import { discriminates } from "../../plan/verifiables.js";
import type { Check } from "./check.js";

/** What looks like a check and stands where none is read. */
function misplaced(plan: Plan): Findings {
  const elsewhere = proseLines(plan.own).filter(({ text }) =>
    /^\W*fails-if::|^(\[.\] )?\[outcome-neutral\]/i.test(text),
  );
  const inTable = proseLines(plan.sections.Verifiables?.blocks ?? []).filter(({ text }) =>
    /^\|.*([<>=!]=|[≤≥≠])[\s|]*-?\d/.test(text),
  );
  const fix = "If it is meant to count, make it a list item under `## Verifiables`.";
  return [elsewhere[0], inTable[0]].map(
    (line) => line && warning("This looks like a check, but is not read as one.", fix, line),
  );
}

export const checkGrammar: Check = {
  id: "check-grammar",
  judge({ plan }) {
    if (plan.verifiables.length === 0) {
      const fix = `${under(plan, "Verifiables")} write each as a list item: \`- [ ] errors == 0 — what it shows\`.`;
      return error("The plan has no checks.", fix, headingPlace(plan, "Verifiables"));
    }
    const noneIsMarked = !plan.verifiables.some(discriminates);
    const faults = plan.verifiables.map((verifiable) => {
      const { comparison, text } = verifiable;
      if ("problem" in comparison) {
        const fix = say`Write \`address op number \u2014 what it shows\`, with an address that ${command("score")} lists. Prose cannot be a check.`;
        return error(`The check ${quote(text)} is not a comparison: ${comparison.problem}.`, fix, verifiable);
      }
      const mayWait = discriminates(verifiable) || (noneIsMarked && !verifiable.control);
      if ((comparison.op === undefined || writtenLimit(comparison) === undefined) && !mayWait) {
        const fix = `Give its operator and number, as in \`${comparison.address} == 0\`. Only the discriminating check may wait for step 5.`;
        return error(`The check ${quote(text)} still has a blank.`, fix, verifiable);
      }
      const { warning: doubt, fix = "Write it with a point." } = comparison;
      return doubt && warning(`In this check, ${doubt}.`, fix, verifiable);
    });
    return [misplaced(plan), faults];
  },
};
