import { dollarCapCaution } from "../../agents/host-caution.js";
import { error, type Finding, warning } from "../../core/diagnostic.js";
import { didYouMean } from "../../core/did-you-mean.js";
import { meanOf } from "../../core/mean.js";
import { count, duration, quote } from "../../core/wording.js";
import { readAgentName } from "../../plan/agent-name.js";
import { fieldPlace, invalidFields } from "../../plan/places.js";
import type { Plan } from "../../plan/plan.js";
import { FIELDS, type FieldName, isFieldName, STAMP_FIELDS } from "../../plan/settings.js";
import { discriminates } from "../../plan/verifiables.js";
import type { Check } from "./check.js";

/** These have checks of their own, on page 3. */
const HARNESS: FieldName[] = [
  "repo",
  "base",
  "editable",
  "ignore",
  "depends",
  "scorer",
  "test",
  "prepare",
  "share",
  "watch",
  "holdout",
  "hidden",
  "sandbox",
  "network",
  "writable",
];

function unknownFields(plan: Plan): Finding[] {
  const unknown = [...plan.fields].filter(
    ([key]) => !isFieldName(key) && !STAMP_FIELDS.includes(key) && !key.startsWith("x-"),
  );
  return unknown.map(([key, field]) => {
    const fix = `${didYouMean(key, Object.keys(FIELDS))}Correct it or delete it. A field of your own starts with \`x-\`.`;
    return error(`The front matter has an unknown field, ${quote(key)}.`, fix, field);
  });
}

function timeLimit(plan: Plan): Finding[] {
  const seconds = plan.record ? meanOf(plan.record.seconds) : 0;
  const minutes = plan.settings.attempt_minutes;
  if (plan.invalid.has("attempt_minutes") || minutes * 60 >= 2 * seconds) return [];
  const message = `\`attempt_minutes\` is ${minutes}, and the scorer alone takes ${duration(seconds)}. That leaves the worker too little.`;
  const fix = `Write \`attempt_minutes: ${Math.ceil(seconds / 30) + 5}\` or so. It must be at least twice the scorer's time.`;
  return [error(message, fix, fieldPlace(plan, "attempt_minutes"))];
}

function testLimit(plan: Plan): Finding[] {
  const [seconds, minutes] = [plan.record?.testSeconds ?? 0, plan.settings.attempt_minutes];
  if (plan.invalid.has("attempt_minutes") || minutes * 60 >= 2 * seconds) return [];
  const message = `The test takes ${duration(seconds)}, and is stopped after \`attempt_minutes\` (${minutes}), so a slow run of it would reject a good attempt.`;
  return [
    warning(
      message,
      `Write \`attempt_minutes: ${Math.ceil(seconds / 30) + 5}\` or so.`,
      fieldPlace(plan, "attempt_minutes"),
    ),
  ];
}

function rule(plan: Plan): Finding[] {
  const [needed, of] = plan.settings.rule.split("-of-").map(Number);
  const others = plan.verifiables.filter((verifiable) => !verifiable.control && !discriminates(verifiable)).length;
  if (needed === undefined || of === undefined || (needed <= of && of === others)) return [];
  const message = `\`rule: ${plan.settings.rule}\` does not fit: besides the discriminating check and the controls, the plan has ${count(others, "check")}.`;
  const report = needed > Math.min(of, others) ? error : warning;
  return [
    report(
      message,
      `Write \`rule: all\`, \`any\`${others > 1 ? `, or as \`${others - 1}-of-${others}\`` : ""}.`,
      fieldPlace(plan, "rule"),
    ),
  ];
}

function dollarCap(plan: Plan): Finding[] {
  const { budget_usd, worker, worker_command, skeptics, skeptic = worker, skeptic_command } = plan.settings;
  const names = [worker_command ? [] : worker, skeptics > 0 && !skeptic_command ? skeptic : []].flat();
  const cautions = names
    .map(readAgentName)
    .flatMap((agent) => ("problem" in agent ? [] : (dollarCapCaution(agent) ?? [])));
  return [...new Set(budget_usd ? cautions : [])].map((caution) =>
    warning(caution, "Set `budget_tokens`, which does hold there.", fieldPlace(plan, "budget_usd")),
  );
}

export const settings: Check = {
  id: "settings",
  judge: ({ plan }) => [
    ...unknownFields(plan),
    ...invalidFields(plan, ...[...plan.invalid.keys()].filter((name) => !HARNESS.includes(name))),
    ...timeLimit(plan),
    ...testLimit(plan),
    ...rule(plan),
    ...dollarCap(plan),
  ],
};
