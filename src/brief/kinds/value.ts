import { parseDocument } from "yaml";
import { error, type Finding } from "../../core/diagnostic.js";
import { canonicalJson } from "../../core/digest.js";
import { messageOf, quietly, tryReading, unreadable } from "../../core/fault.js";
import { oneLine, quote } from "../../core/wording.js";
import { UNTYPED, unmarked } from "../../formats/literal-marks.js";
import { asJson, isTable, readToml } from "../../formats/toml.js";
import { blanksIn } from "../../formats/words.js";
import { lookUp, type Place } from "./dotted-key.js";
import type { FileKind, ProjectFile } from "./kind.js";

function readYaml(text: string): unknown {
  const document = parseDocument(text, { merge: true, logLevel: "silent" });
  if (document.errors[0]) throw document.errors[0];
  return document.toJS();
}

function parse({ path, text }: ProjectFile): unknown {
  if (/\.toml$/i.test(path)) return readToml(text);
  const format = /\.json$/i.test(path) ? "JSON" : /\.ya?ml$/i.test(path) ? "YAML" : undefined;
  if (!format)
    throw unreadable("Its name does not say whether it is TOML, JSON or YAML.", "Give it one of those endings.");
  try {
    return format === "JSON" ? JSON.parse(text) : readYaml(text);
  } catch (thrown) {
    throw unreadable(
      `This is not valid ${format}: ${oneLine(messageOf(thrown).split("\n")[0] ?? "")}`,
      "Mend its syntax.",
    );
  }
}

function isSet(value: unknown, depth = 0): boolean {
  if (typeof value === "string")
    return !/^(|tb[acd]|todo(:.*)?|fixme|x{3,}|\.{3}|\?+)$/i.test(value.trim()) && blanksIn(value).length === 0;
  if (typeof value !== "object" || value instanceof Date) return value !== undefined;
  // The depth guards against a YAML alias that holds itself.
  return value !== null && depth < 32 && Object.values(value).some((member) => isSet(member, depth + 1));
}

const show = (value: unknown): string => quietly(() => canonicalJson(asJson(value))) ?? "a value that holds itself";

interface ValueSpec {
  path: string;
  equals?: unknown;
  one_of?: unknown[];
  contains?: unknown;
  min?: number;
  max?: number;
}

const showWanted = (wanted: unknown) => unmarked(show(wanted));

function agrees(found: unknown, wanted: unknown): boolean {
  const isUntyped = typeof wanted === "string" && wanted.startsWith(UNTYPED) && typeof found !== "object";
  return found !== undefined && (isUntyped ? `${found}` === unmarked(wanted) : show(found) === showWanted(wanted));
}

/** A list holds its items, a table its keys, and a text its parts. */
function holds(found: unknown, wanted: unknown): boolean {
  if (Array.isArray(found)) return found.some((item) => agrees(item, wanted));
  if (typeof wanted === "object") return false;
  const text = unmarked(`${wanted}`);
  return typeof found === "string" ? found.includes(text) : isTable(found) && Object.hasOwn(found, text);
}

/** How to meet the first thing that a check asks of a value, and that the value fails. */
function unmetDemand(found: unknown, { equals, one_of, contains, min, max }: ValueSpec): string | undefined {
  const allowed = one_of ?? (equals === undefined ? undefined : [equals]);
  if (allowed && !allowed.some((wanted) => agrees(found, wanted)))
    return `Set it to ${allowed.map(showWanted).join(" or ")}.`;
  if (contains !== undefined && !holds(found, contains)) return `Make it contain ${showWanted(contains)}.`;
  if (min === undefined && max === undefined) return undefined;
  const isNumber = typeof found === "number" || typeof found === "bigint";
  if (isNumber && found >= (min ?? -Infinity) && found <= (max ?? Infinity)) return undefined;
  const range =
    max === undefined ? `of ${min} or more` : min === undefined ? `of ${max} or less` : `from ${min} to ${max}`;
  return `Set it to a number ${range}.`;
}

function judgeValue({ path, found }: Place, spec: ValueSpec, laid: readonly Place[]): Finding[] {
  const hasDemand = [spec.equals, spec.one_of, spec.contains, spec.min, spec.max].some((key) => key !== undefined);
  const unmet = unmetDemand(found, spec);
  if (hasDemand && !unmet) return [];
  const fix = unmet ?? "Give it a real value. A line that is commented out does not count.";
  if (!isSet(found)) return [error(`${quote(path)} is not set.`, fix)];
  if (unmet)
    return [
      error(`${quote(path)} is ${typeof found === "number" ? "read as the number " : ""}${quote(show(found))}.`, fix),
    ];
  const isLeftOver =
    typeof found === "string" &&
    laid.some((place) => place.path === path && String(place.found).replace(/<<|>>/g, "") === found);
  return isLeftOver ? [error(`${quote(path)} is still the skeleton's ${quote(found)}.`, fix)] : [];
}

export const value: FileKind<ValueSpec> = {
  kind: "value",
  keys: {
    path: { type: "text", required: true, syntax: "key" },
    equals: { type: "value", syntax: "scalar" },
    one_of: { type: "values", syntax: "scalar" },
    contains: { type: "value", syntax: "scalar" },
    min: { type: "number" },
    max: { type: "number" },
  },
  validate({ equals, one_of, contains, min, max }) {
    if (equals !== undefined && one_of) return "Give `equals` or `one_of`, not both.";
    if (contains === "") return "`contains` is empty, and every text contains that.";
    return min !== undefined && max !== undefined && min > max
      ? "`min` is above `max`, so no value can pass."
      : undefined;
  },
  judgeFile(file, spec, skeleton) {
    const placesIn = (source: ProjectFile) => lookUp(parse(source), spec.path);
    const laid = tryReading(() => skeleton.filter(({ path }) => path === file.path).flatMap(placesIn));
    return placesIn(file).flatMap((place) => judgeValue(place, spec, Array.isArray(laid) ? laid : []));
  },
};
