import { error, type Finding, type Findings, warning } from "../../core/diagnostic.js";
import { quote } from "../../core/wording.js";
import { wordsOf } from "../../formats/words.js";
import { readBound } from "../../plan/bound.js";
import { readLimit } from "../../plan/comparison.js";
import { findField, slipFor } from "../../plan/fields.js";
import type { Direction } from "../../plan/objective.js";
import { headingPlace, under } from "../../plan/places.js";
import type { Plan } from "../../plan/plan.js";
import { isToolForm, samplesOf } from "../../plan/record.js";
import { claimOf } from "../../plan/verifiables.js";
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

function addressFindings(plan: Plan): Findings {
  if (plan.objective.address !== undefined) return [];
  const own = claimOf(plan)?.address;
  const write = own ? `\`- address:: ${own}\`` : "`- address::` and the discriminating check's address";
  return unusable(plan, "address", "an address is one word", write);
}

function barFindings(plan: Plan): Findings {
  const field = findField(plan.objectiveFields, "bar");
  const bar = readLimit(field?.head ?? "");
  const write =
    "`- bar::` and a share of today's score, such as `0.8 * base` for 20% less, or the score itself, as the scorer would print it";
  if ("problem" in bar) return unusable(plan, "bar", bar.problem, write);
  return bar.warning && warning(`In the bar, ${bar.warning}.`, bar.fix ?? "Write it with a point.", field);
}

function unusedBound({ boundField, objective }: Plan): Findings {
  const bound = boundField && readBound(boundField, objective);
  const fix = "Write the best score that is possible at all, as one plain number, or delete the line.";
  return typeof bound === "object" && warning(`\`bound::\` is not used: ${bound.problem}.`, fix, boundField);
}

function missingDirection(plan: Plan): Findings {
  const write = "the owner's answer: `- direction:: min` if lower is better, `max` if higher";
  return !plan.objective.direction && unusable(plan, "direction", "it is neither plainly min nor plainly max", write);
}

function unusualDirection(plan: Plan): Findings {
  const { address, direction } = plan.objective;
  const usual = address && suggestedDirection(plan, address);
  if (!usual || !direction || usual === direction) return [];
  const message = `The direction is \`${direction}\`, but for a number named \`${address}\` it is usually \`${usual}\`.`;
  const fix = "Make sure with the owner. If it is right, leave it.";
  return warning(message, fix, findField(plan.objectiveFields, "direction"));
}

export const objective: Check = {
  id: "objective",
  judge: ({ plan }) =>
    [addressFindings, missingDirection, barFindings, unusedBound, unusualDirection].map((find) => find(plan)),
};
