import { type Spread, spreadOf } from "../measure/noise.js";
import type { Field } from "../plan/fields.js";
import type { Plan } from "../plan/plan.js";
import { samplesOf } from "../plan/record.js";
import type { SectionName } from "../plan/sections.js";
import { FIELDS, type FieldName } from "../plan/settings.js";
import { discriminates, type Verifiable } from "../plan/verifiables.js";
import { error, type Finding, type Place } from "../text/diagnostic.js";
import { proseLines } from "../text/markdown.js";
import { nearest } from "../text/near.js";
import { quote } from "../text/printable.js";
import { realWords, sameWords, saysSomething, wordsOf } from "../text/words.js";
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
export function whyNoAnswer(text: string, { legends }: Facts): string | undefined {
  if (wordsOf(text).length === 0) return "is still blank";
  const words = realWords(text).join(" ");
  const isLegend = (legend: string) =>
    sameWords(text, legend) || (words.length > 30 && realWords(legend).join(" ").includes(words));
  if (!saysSomething(text)) return `is only ${quote(text)}`;
  return legends.some(isLegend) ? "is the skeleton's own legend" : undefined;
}

/** The discriminating check, when exactly one is marked. */
export function discriminating(plan: Plan): Verifiable | undefined {
  const [only, second] = plan.verifiables.filter(discriminates);
  return second ? undefined : only;
}

/** The base's repeats at one address. */
export function spreadAt({ record }: Plan, address: string | undefined): Spread | undefined {
  const samples = record && address !== undefined ? samplesOf(record, address) : undefined;
  return samples && spreadOf(samples.values);
}
