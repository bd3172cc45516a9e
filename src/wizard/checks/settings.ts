import { dollarCapCaution } from "../../agents/host-caution.js";
import { error, type Findings, warning } from "../../core/diagnostic.js";
import { didYouMean } from "../../core/did-you-mean.js";
import { meanOf } from "../../core/mean.js";
import { count, duration, quote } from "../../core/wording.js";
import { fieldPlace, invalidFields } from "../../plan/places.js";
import type { Plan } from "../../plan/plan.js";
import { FIELDS, HARNESS_FIELDS, hostsOf, isFieldName, STAMP_FIELDS } from "../../plan/settings.js";
import { discriminates } from "../../plan/verifiables.js";
import type { Check } from "./check.js";

function unknownFields(plan: Plan): Findings {
  const unknown = [...plan.fields].filter(
    ([key]) => !isFieldName(key) && !STAMP_FIELDS.includes(key) && !key.startsWith("x-"),
  );
  return unknown.map(([key, field]) => {
    const fix = `${didYouMean(key, Object.keys(FIELDS))}Correct it or delete it. A field of your own starts with \`x-\`.`;
    return error(`The front matter has an unknown field, ${quote(key)}.`, fix, field);
  });
}

/** An attempt needs twice the time of the scorer, and of the test. */
function timeLimits(plan: Plan): Findings {
  if (!plan.record || plan.invalid.has("attempt_minutes")) return [];
  const [scorer, test] = [meanOf(plan.record.seconds), plan.record.testSeconds ?? 0];
  const minutes = plan.settings.attempt_minutes;
  const at = fieldPlace(plan, "attempt_minutes");
  const raise = (seconds: number) => `Write \`attempt_minutes: ${Math.ceil(seconds / 30) + 5}\` or so.`;
  const ofScorer = `\`attempt_minutes\` is ${minutes}, and the scorer alone takes ${duration(scorer)}. That leaves the worker too little.`;
  const ofTest = `The test takes ${duration(test)}, and is stopped after \`attempt_minutes\` (${minutes}), so a slow run of it would reject a good attempt.`;
  return [
    minutes * 60 < 2 * scorer && error(ofScorer, `${raise(scorer)} It must be at least twice the scorer's time.`, at),
    minutes * 60 < 2 * test && warning(ofTest, raise(test), at),
  ];
}

function rule(plan: Plan): Findings {
  const [needed, of] = plan.settings.rule.split("-of-").map(Number);
  const others = plan.verifiables.filter((verifiable) => !verifiable.control && !discriminates(verifiable)).length;
  if (needed === undefined || of === undefined || (needed <= of && of === others)) return [];
  const message = `\`rule: ${plan.settings.rule}\` does not fit: besides the discriminating check and the controls, the plan has ${count(others, "check")}.`;
  const report = needed > Math.min(of, others) ? error : warning;
  return report(
    message,
    `Write \`rule: all\`, \`any\`${others > 1 ? `, or as \`${others - 1}-of-${others}\`` : ""}.`,
    fieldPlace(plan, "rule"),
  );
}

function dollarCap(plan: Plan): Findings {
  const { budget_usd } = plan.settings;
  const cautions = hostsOf(plan.settings).flatMap((agent) => dollarCapCaution(agent) ?? []);
  return [...new Set(budget_usd ? cautions : [])].map((caution) =>
    warning(caution, "Set `budget_tokens`, which does hold there.", fieldPlace(plan, "budget_usd")),
  );
}

export const settings: Check = {
  id: "settings",
  judge: ({ plan }) => [
    unknownFields(plan),
    ...invalidFields(plan, ...[...plan.invalid.keys()].filter((name) => !(name in HARNESS_FIELDS))),
    timeLimits(plan),
    rule(plan),
    dollarCap(plan),
  ],
};
