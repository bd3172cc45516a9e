import { discriminates } from "../plan/verifiables.js";
import { error, warning } from "../text/diagnostic.js";
import { quote } from "../text/printable.js";
import type { Check } from "./check.js";
import { headingPlace, under } from "./reading.js";

export const checkGrammar: Check = {
  id: "check-grammar",
  judge({ plan }) {
    if (plan.verifiables.length === 0) {
      const fix = `${under(plan, "Verifiables")} write each as a list item: \`- [ ] errors == 0 — what it shows\`.`;
      return [error("The plan has no checks.", fix, headingPlace(plan, "Verifiables"))];
    }
    const noneIsMarked = !plan.verifiables.some(discriminates);
    return plan.verifiables.flatMap((verifiable) => {
      const { comparison, text } = verifiable;
      if ("problem" in comparison) {
        const fix =
          "Write `address op number — what it shows`, with an address that `holdshort score` lists. Prose cannot be a check.";
        return [error(`The check ${quote(text)} is not a comparison: ${comparison.problem}.`, fix, verifiable)];
      }
      const mayWait = discriminates(verifiable) || (noneIsMarked && !verifiable.control);
      if ((comparison.op === undefined || comparison.limit === undefined) && !mayWait) {
        const fix = `Give its operator and number, as in \`${comparison.address} == 0\`. Only the discriminating check may wait for step 5.`;
        return [error(`The check ${quote(text)} still has a blank.`, fix, verifiable)];
      }
      return comparison.warning
        ? [warning(`In this check, ${comparison.warning}.`, "Write it with a point.", verifiable)]
        : [];
    });
  },
};
