import { error, type Finding } from "../../core/diagnostic.js";
import { didYouMean } from "../../core/did-you-mean.js";
import { quote } from "../../core/wording.js";
import type { Line } from "../../formats/lines.js";
import { leadsOutside, normalizePath } from "../../formats/paths.js";
import { isTable, type Table } from "../../formats/toml.js";
import type { SourcePage } from "../brief.js";
import { lineOfKey } from "../spine.js";
import type { CheckKind, KeyRule } from "./kind.js";

const isText = (value: unknown) => typeof value === "string" && value.trim() !== "";
const listOf = (holds: (item: unknown) => boolean) => (value: unknown) =>
  Array.isArray(value) && value.length > 0 && value.every(holds);

// An empty list or a count of 0 would make a check that cannot fail.
const TYPES: Record<KeyRule["type"], [holds: (value: unknown) => boolean, name: string]> = {
  text: [isText, "text that is not empty"],
  texts: [listOf(isText), "a list of one or more texts"],
  count: [(value) => Number.isInteger(value) && Number(value) >= 1, "a whole number, 1 or more"],
  positive: [(value) => typeof value === "number" && value > 0, "a number above 0"],
  flag: [(value) => typeof value === "boolean", "true or false"],
  value: [() => true, "a value"],
  values: [listOf(() => true), "a list of one or more values"],
  checks: [listOf(isTable), "a list of one or more checks"],
};

const FILE_KEYS: Record<string, KeyRule> = {
  file: { type: "text", required: true },
  if_present: { type: "flag" },
  any_file: { type: "flag" },
};

/** What is wrong with one declared check. `source` starts at its line. */
function problemsOf(spec: Table, kinds: readonly CheckKind[], source: readonly Line[]): Finding[] {
  const at = (key: string) => lineOfKey(source, key) ?? source[0];
  const names = kinds.map(({ kind }) => kind);
  const kind = kinds.find((candidate) => candidate.kind === spec.kind);
  if (!kind) {
    const message =
      spec.kind === undefined ? "A check has no `kind`." : `There is no check of the kind ${quote(`${spec.kind}`)}.`;
    return [error(message, `${didYouMean(`${spec.kind}`, names)}The kinds are ${names.join(", ")}.`, source[0])];
  }
  const rules = { ...("judgeFile" in kind && FILE_KEYS), ...kind.keys };
  const known = Object.keys(rules);
  // A mistyped key that was passed over would quietly weaken the check.
  const unknown = Object.keys(spec).filter((key) => key !== "kind" && !known.includes(key) && !key.startsWith("x-"));
  const problems = [
    ...unknown.map((key) =>
      error(
        `A \`${kind.kind}\` check has no key ${quote(key)}.`,
        `${didYouMean(key, known)}Its keys are ${known.join(", ")}.`,
        at(key),
      ),
    ),
    ...Object.entries(rules).flatMap(([key, { type, required }]) => {
      const [holds, name] = TYPES[type];
      if (spec[key] === undefined)
        return required ? [error(`A \`${kind.kind}\` check needs \`${key}\`.`, `Add it, as ${name}.`, source[0])] : [];
      return holds(spec[key])
        ? []
        : [error(`\`${key}\` has a value that cannot be used.`, `Make it ${name}.`, at(key))];
    }),
  ];
  if (problems.length > 0) return problems;
  if ("judgeFile" in kind && leadsOutside(normalizePath(`${spec.file}`))) {
    return [
      error(
        `${quote(`${spec.file}`)} leads outside the current folder.`,
        "Give a relative path, with no `..`.",
        at("file"),
      ),
    ];
  }
  const other = kind.validate?.(spec);
  if (other) return [error(other, "Correct this check.", source[0])];
  const nested = known.filter((key) => rules[key]?.type === "checks").flatMap((key) => (spec[key] ?? []) as Table[]);
  return nested.flatMap((inner) => problemsOf(inner, kinds, from(source, inner, 0)));
}

/** The spine from the line of a check on: the nth place that gives its kind, since the parser keeps no positions. */
function from(source: readonly Line[], spec: Table, nth: number): readonly Line[] {
  const places = source.flatMap(({ text }, index) =>
    [...text.matchAll(/\bkind["']?\s*=\s*["']([^"']*)/g)].filter(([, kind]) => kind === spec.kind).map(() => index),
  );
  return source.slice(
    places[nth] ??
      Math.max(
        0,
        source.findIndex((line) => lineOfKey([line], "checks")),
      ),
  );
}

/** What is wrong with the checks that a page declares. */
export function declarationProblems(
  { spine, spineSource }: SourcePage,
  kinds: readonly CheckKind[],
  isNamedCheck: (id: string) => boolean,
): Finding[] {
  return (spine.checks ?? []).flatMap((check, index, all) => {
    if (typeof check !== "string") {
      const nth = all.slice(0, index).filter((earlier) => isTable(earlier) && earlier.kind === check.kind).length;
      return problemsOf(check, kinds, from(spineSource, check, nth));
    }
    const fix = 'Declare a check as a table, as in `{ kind = "file", file = "README.md" }`.';
    return isNamedCheck(check)
      ? []
      : [error(`${quote(check)} is not one of the plan's checks.`, fix, lineOfKey(spineSource, "checks"))];
  });
}
