import { type Finding, warning } from "../../core/diagnostic.js";
import { tryReading, Unreadable } from "../../core/fault.js";
import type { BriefOptions } from "../options.js";
import { declaredParameters } from "./declared.js";
import { type Filling, fillingOf } from "./fill-brief.js";
import { slotsAnywhere, slotsLeftInPaths, type Template } from "./uses.js";

/** What is wrong with a brief's parameters, and values to lint it with. A parameter with no value gets its own name. */
export function lintParameters(
  template: Template,
  set: BriefOptions["set"],
): { filling: Filling; findings: Finding[] } {
  const found = tryReading(() => fillingOf(template, set));
  if (found instanceof Unreadable)
    return { filling: { given: new Map(), values: new Map(), missing: [] }, findings: found.findings };
  const standIns = found.missing.map(({ name }) => [name, name] as const);
  const values = new Map([...found.values, ...standIns]);
  const used = slotsAnywhere(template);
  const unused = (declaredParameters(template.brief) ?? [])
    .filter(({ name }) => !used.includes(name))
    .map(({ name, line }) =>
      warning(`The parameter \`${name}\` is never used.`, `Write \`{{${name}}}\` where it belongs, with no spaces.`, {
        line,
      }),
    );
  return {
    filling: { given: new Map([...found.given, ...standIns]), values, missing: [] },
    findings: [...unused, ...slotsLeftInPaths(template, [...values.keys()])],
  };
}
