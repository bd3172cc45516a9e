import { error, type Finding, warning } from "../../core/diagnostic.js";
import { quote } from "../../core/wording.js";
import { wordsOf } from "../../formats/words.js";
import { readBound } from "../../plan/bound.js";
import { readLimit } from "../../plan/comparison.js";
import { findField, slipFor } from "../../plan/fields.js";
import type { Direction } from "../../plan/objective.js";
import { headingPlace, under } from "../../plan/places.js";
import type { Plan } from "../../plan/plan.js";
import { isToolForm, samplesOf } from "../../plan/record.js";
import { comparisonOf, discriminating } from "../../plan/verifiables.js";
import { directionOfName } from "../../scoring/addresses/words.js";
import type { Check } from "./check.js";

/** In a tool's address only the ending names the number. The rest is the benchmark's name. */
function suggestedDirection({ record }: Plan, address: string): Direction | undefined {
  const form = record && samplesOf(record, address)?.form;
  return directionOfName(form && isToolForm(form) ? address.slice(address.lastIndexOf(".") + 1) : address);
}

function unusable(plan: Plan, key: string, why: string, write: string): Finding {
  const field = findField(plan.objectiveFields, key);
  const fix = `${under(plan, "Objective")} write ${write}.`;
  if (!field)
    return error(
      `The objective has no \`${key}::\`.${slipFor(key, plan.objectiveFields)}`,
      fix,
      headingPlace(plan, "Objective"),
    );
  const isBlank = wordsOf(field.head).length === 0;
  return error(
    isBlank ? `\`${key}::\` is still blank.` : `${quote(`${key}:: ${field.head}`)} cannot be used: ${why}.`,
    fix,
    field,
  );
}

export const objective: Check = {
  id: "objective",
  judge({ plan }) {
    const { address, direction } = plan.objective;
    const findings: Finding[] = [];
    if (address === undefined) {
      const marked = discriminating(plan);
      const own = marked && comparisonOf(marked)?.address;
      findings.push(
        unusable(
          plan,
          "address",
          "an address is one word",
          own ? `\`- address:: ${own}\`` : "`- address::` and the discriminating check's address",
        ),
      );
    }
    if (direction === undefined) {
      findings.push(
        unusable(
          plan,
          "direction",
          "it is neither plainly min nor plainly max",
          "the owner's answer: `- direction:: min` if lower is better, `max` if higher",
        ),
      );
    }
    const barField = findField(plan.objectiveFields, "bar");
    const bar = readLimit(barField?.head ?? "");
    if ("problem" in bar)
      findings.push(
        unusable(
          plan,
          "bar",
          bar.problem,
          "`- bar::` and a share of today's score, such as `0.8 * base` for 20% less, or the score itself, as the scorer would print it",
        ),
      );
    else if (bar.warning)
      findings.push(warning(`In the bar, ${bar.warning}.`, bar.fix ?? "Write it with a point.", barField));

    const bound = plan.boundField && readBound(plan.boundField, plan.objective);
    if (typeof bound === "object") {
      const fix = "Write the best score that is possible at all, as one plain number, or delete the line.";
      findings.push(warning(`\`bound::\` is not used: ${bound.problem}.`, fix, plan.boundField));
    }

    const usual = address && suggestedDirection(plan, address);
    if (usual && direction && usual !== direction) {
      const message = `The direction is \`${direction}\`, but for a number named \`${address}\` it is usually \`${usual}\`.`;
      findings.push(
        warning(
          message,
          "Make sure with the owner. If it is right, leave it.",
          findField(plan.objectiveFields, "direction"),
        ),
      );
    }
    return findings;
  },
};
