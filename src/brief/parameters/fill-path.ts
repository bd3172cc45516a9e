import { usageFault } from "../../core/fault.js";
import { quote } from "../../core/wording.js";
import { literalInGlob, unmarked } from "../../formats/literal-marks.js";
import { leadsOutside, normalizePath } from "../../formats/paths.js";
import { fillText, slotsIn, type Values } from "./slots.js";

const climbs = (path: string) => path.split(/[\\/]/).includes("..") || leadsOutside(normalizePath(path));

/** Fills a path or a glob. The values come back with literal marks, so that they match only themselves. */
export function fillPath(template: string, values: Values): string {
  const names = slotsIn(template).filter((name) => values.has(name));
  if (names.length === 0) return template;
  const filled = fillText(template, values, literalInGlob);
  // With `..`, another service's file could prove this one's page.
  if (climbs(normalizePath(template)) || !climbs(fillText(normalizePath(template), values))) return filled;
  const given = [...new Set(names)].map((name) => quote(`${name}=${values.get(name)}`)).join(" and ");
  throw usageFault(
    `With ${given}, the path ${quote(template)} becomes ${quote(unmarked(filled))}, which leaves its folder.`,
    "Give a value that is relative, and has no `..`.",
  );
}
