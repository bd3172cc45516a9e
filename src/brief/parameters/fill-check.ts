import { literalInKey, UNTYPED } from "../../formats/literal-marks.js";
import { isTable, type Table } from "../../formats/toml.js";
import { mapTexts } from "../commands.js";
import { rulesOf } from "../kinds/declaration.js";
import type { CheckKind, KeyRule } from "../kinds/kind.js";
import { fillPath } from "./fill-path.js";
import { fillShell } from "./fill-shell.js";
import { fillText, slotsIn, type Values } from "./slots.js";

const fillPattern = (pattern: string, values: Values) =>
  fillText(pattern, values, (value, { after }) => {
    const escaped = value.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
    return /^([*+?]|\{\d)/.test(after) ? `(?:${escaped})` : escaped;
  });

/** A command line cannot say whether `8080` is a number, so a slot that stands alone agrees with either. */
function fillScalar(text: string, values: Values): string {
  const [name = ""] = slotsIn(text);
  return (values.has(name) && text === `{{${name}}}` ? UNTYPED : "") + fillText(text, values);
}

const FILLERS: Record<NonNullable<KeyRule["syntax"]>, (text: string, values: Values) => string> = {
  path: fillPath,
  pattern: fillPattern,
  shell: fillShell,
  key: (text, values) => fillText(text, values, literalInKey),
  scalar: fillScalar,
  // It may name our commands, so it is filled when it is printed.
  prose: (text) => text,
};

/** A check with its slots filled, each in the way that keeps the value text in that key. */
export function fillCheck(spec: Table, kinds: readonly CheckKind[], values: Values): Table {
  const kind = kinds.find((candidate) => candidate.kind === spec.kind);
  if (!kind) return spec;
  const rules = rulesOf(kind, spec);
  const filled = Object.entries(spec).map(([key, member]) => {
    const { type, syntax } = rules[key] ?? {};
    if (type === "checks" && Array.isArray(member))
      return [key, member.map((inner) => (isTable(inner) ? fillCheck(inner, kinds, values) : inner))];
    return [key, mapTexts(member, (text) => (syntax ? FILLERS[syntax] : fillText)(text, values))];
  });
  return Object.fromEntries(filled);
}
