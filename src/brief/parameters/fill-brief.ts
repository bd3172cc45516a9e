import { usageFault } from "../../core/fault.js";
import { quote } from "../../core/wording.js";
import type { Brief, SourcePage } from "../brief.js";
import type { CheckKind } from "../kinds/kind.js";
import type { BriefOptions } from "../options.js";
import { declaredParameters, fits, type Parameter } from "./declared.js";
import { fillCheck } from "./fill-check.js";
import { givenValues } from "./given.js";
import { fillText, type Values } from "./slots.js";
import { slotsAnywhere, slotsInWork, type Template } from "./uses.js";

export interface Filling {
  /** What the call gave, and every printed command has to give again. */
  given: Values;
  /** The same, with the defaults. */
  values: Values;
  /** The parameters that need a value, and have none. */
  missing: Parameter[];
}

/** Checks a call's values against the brief. Throws a `Fault` for a bad call, and `Unreadable` for a bad brief. */
export function fillingOf(template: Template, set: BriefOptions["set"]): Filling {
  const declared = declaredParameters(template.brief);
  const given = givenValues(set, declared?.map(({ name }) => name) ?? slotsAnywhere(template));
  // With no declaration and no `--set`, nothing says that a slot is a parameter, and it stays text.
  const parameters = declared ?? (given.size > 0 ? slotsInWork(template) : []).map((name): Parameter => ({ name }));
  const values = new Map(given);
  for (const parameter of parameters) {
    const { name, pattern, about = "Give one that does." } = parameter;
    const value = given.get(name) ?? parameter.default;
    if (value === undefined) continue;
    if (!fits(parameter, value))
      throw usageFault(`The value of \`${name}\`, ${quote(value)}, does not match ${quote(`${pattern}`)}.`, about);
    values.set(name, value);
  }
  return { given, values, missing: parameters.filter(({ name }) => !values.has(name)) };
}

/** A brief with its titles and checks filled. The rest may name our commands, and is filled once they are written out. */
export function fillBrief(brief: Brief, kinds: readonly CheckKind[], values: Values): Brief {
  const fillPage = (page: SourcePage): SourcePage => {
    const checks = page.spine.checks?.map((check) =>
      typeof check === "string" ? check : fillCheck(check, kinds, values),
    );
    return { ...page, title: fillText(page.title, values), spine: { ...page.spine, ...(checks && { checks }) } };
  };
  return values.size === 0 ? brief : { ...brief, pages: brief.pages.map(fillPage) };
}
