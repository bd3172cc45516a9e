import { error } from "../../core/diagnostic.js";
import { quote } from "../../core/wording.js";
import { wordsOf } from "../../formats/words.js";
import { whyNoAnswer } from "../../plan/answers.js";
import { findField, slipFor } from "../../plan/fields.js";
import { failsIf } from "../../plan/verifiables.js";
import { type Check, WAITING } from "./check.js";

const FIX = "Below it, write `fails-if::` and one concrete way in which this check could pass and yet mislead.";

export const scenario: Check = {
  id: "scenario",
  judge(facts) {
    const { verifiables } = facts.plan;
    if (verifiables.length === 0) return WAITING;
    const scenarios = verifiables.map((verifiable) => wordsOf(failsIf(verifiable)).join(" "));
    return verifiables.flatMap((verifiable, index) => {
      const field = findField(verifiable.fields, "fails-if");
      const name = quote(verifiable.text.replace(/ [—–-] .*/, ""));
      if (!field)
        return [
          error(`The check ${name} has no \`fails-if::\`.${slipFor("fails-if", verifiable.fields)}`, FIX, verifiable),
        ];
      const first = verifiables[scenarios.indexOf(scenarios[index] ?? "")];
      const why =
        whyNoAnswer(field.value, facts) ?? (first !== verifiable && `repeats that of the check on line ${first?.line}`);
      return why ? [error(`The \`fails-if::\` of ${name} ${why}.`, FIX, field)] : [];
    });
  },
};
