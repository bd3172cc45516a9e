import { didYouMean } from "../../core/did-you-mean.js";
import { usageFault } from "../../core/fault.js";
import { printable } from "../../core/printable.js";
import { quote, some } from "../../core/wording.js";
import { unmarked } from "../../formats/literal-marks.js";
import type { BriefOptions } from "../options.js";
import { isName, slotsIn, type Values } from "./slots.js";

function pairOf(argument: string): [string, string] {
  const at = argument.indexOf("=");
  if (at > 0) return [argument.slice(0, at), argument.slice(at + 1)];
  throw usageFault(`${quote(`--set ${argument}`)} is not a name and a value.`, "Write it as `--set name=value`.");
}

function checkValue(name: string, value: unknown, names: readonly string[]): void {
  const fix = `Give it as \`--set ${name}=VALUE\`.`;
  if (typeof value !== "string") throw usageFault(`The value of \`${name}\` is not a string.`, "Give a string.");
  // Most often a shell variable that was not set. In a path, it would name the folder above.
  if (value.trim() === "") throw usageFault(`The value of \`${name}\` is empty.`, fix);
  if (/[\n\t]/.test(value) || printable(unmarked(value)) !== value)
    throw usageFault(`The value of \`${name}\` holds a line break or a control character.`, "Give one line of text.");
  const slot = slotsIn(value.replaceAll("$", " ")).find((other) => names.includes(other));
  if (slot) throw usageFault(`The value of \`${name}\` holds \`{{${slot}}}\`, which was never filled in.`, fix);
}

/** The values that a call gives. `known` are the names that the brief can take. */
export function givenValues(set: BriefOptions["set"] = [], known: readonly string[]): Values {
  if (typeof set !== "object" || set === null)
    throw usageFault("`set` is neither an object nor a list.", 'Write it as `set: { name: "value" }`.');
  const values = new Map<string, string>();
  for (const [name, value] of Array.isArray(set) ? set.map(String).map(pairOf) : Object.entries(set)) {
    if (!isName(name) || !known.includes(name)) {
      const others = known.length > 0 ? `It takes ${some(known, 8)}.` : "It takes none, so leave `--set` out.";
      throw usageFault(`The brief has no parameter ${quote(name)}.`, `${didYouMean(name, known)}${others}`);
    }
    checkValue(name, value, known);
    const earlier = values.get(name) ?? value;
    if (earlier !== value)
      throw usageFault(`\`${name}\` is set twice, to ${quote(earlier)} and to ${quote(value)}.`, "Give it once.");
    values.set(name, value);
  }
  return values;
}
