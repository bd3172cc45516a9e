import { error, type Finding, type Place } from "../../core/diagnostic.js";
import { nearest } from "../../core/did-you-mean.js";
import { quote } from "../../core/wording.js";
import { proseLines } from "../../formats/markdown/blocks.js";
import { realWords, saysSomething, wordsOf } from "../../formats/words.js";
import type { Field } from "../../plan/fields.js";
import type { Plan } from "../../plan/plan.js";
import type { SectionName } from "../../plan/sections.js";
import { FIELDS, type FieldName } from "../../plan/settings.js";
import { discriminates, type Verifiable } from "../../plan/verifiables.js";
import type { Facts } from "./check.js";

// What several checks read off a plan in the same way.

export const fieldPlace = (plan: Plan, name: string): Place => ({
  line: plan.fields.get(name)?.line ?? plan.frontMatterEnd,
});

export const headingPlace = (plan: Plan, name: SectionName): Place => ({ line: plan.sections[name]?.heading.line });

export const textPlace = (plan: Plan, name: SectionName): Place =>
  proseLines(plan.sections[name]?.blocks ?? [])[0] ?? headingPlace(plan, name);

/** Where to write, for a fix. It says so when the heading itself is missing. */
export const under = (plan: Plan, name: SectionName): string =>
  `${plan.sections[name] ? "Under" : "Add a heading"} \`## ${name}\`${plan.sections[name] ? "," : " and under it"}`;

export function invalidFields(plan: Plan, ...names: FieldName[]): Finding[] {
  return names.flatMap((name) => {
    const reason = plan.invalid.get(name);
    if (reason === undefined) return [];
    const value = plan.fields.get(name)?.value;
    const typed = typeof value === "string" ? `${name}: ${value}` : name;
    return [
      error(
        `${quote(typed)} cannot be used: ${reason}.`,
        `Write it as in \`${name}: ${FIELDS[name].example}\`.`,
        fieldPlace(plan, name),
      ),
    ];
  });
}

/** A sentence about a field that may be a slip for `key`, with a space before it, or nothing. */
export function slipFor(key: string, fields: readonly Field[]): string {
  const slip = nearest(
    key,
    fields.map((field) => field.key),
  );
  return slip && slip !== key ? ` \`${slip}::\` may be a slip for \`${key}::\`.` : "";
}

/** Why a text is no answer, as the rest of a sentence. Undefined when it is one. */
export function whyNoAnswer(text: string, { templateText }: Facts): string | undefined {
  const all = wordsOf(text).join(" ");
  if (all === "") return "is still blank";
  const real = realWords(text);
  const words = real.join(" ");
  // A quick look spares parsing every legend.
  const mayBe = (legend: string) => real.every((word) => !/^[a-z]+$/.test(word) || legend.toLowerCase().includes(word));
  const isLegend = (legend: string) =>
    wordsOf(legend).join(" ") === all || (words.length > 30 && realWords(legend).join(" ").includes(words));
  if (!saysSomething(text)) return `is only ${quote(text)}`;
  return templateText.filter(mayBe).some(isLegend) ? "is the skeleton's own legend" : undefined;
}

/** The discriminating check, when exactly one is marked. */
export function discriminating(plan: Plan): Verifiable | undefined {
  const [only, second] = plan.verifiables.filter(discriminates);
  return second ? undefined : only;
}
