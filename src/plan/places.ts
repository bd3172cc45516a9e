import { error, type Finding, type Place } from "../core/diagnostic.js";
import { quote } from "../core/wording.js";
import { proseLines } from "../formats/markdown/blocks.js";
import type { Plan } from "./plan.js";
import type { SectionName } from "./sections.js";
import { FIELDS, type FieldName } from "./settings.js";

// Where in a plan a finding points.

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
    const fix = `Write it as in \`${name}: ${FIELDS[name].example}\`.`;
    return error(`${quote(typed)} cannot be used: ${reason}.`, fix, fieldPlace(plan, name));
  });
}
