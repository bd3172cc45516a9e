import { posix } from "node:path";
import { error, type Finding } from "../../core/diagnostic.js";
import { didYouMean } from "../../core/did-you-mean.js";
import { quote } from "../../core/wording.js";
import type { Line } from "../../formats/lines.js";
import { leadsOutside, normalizePath } from "../../formats/paths.js";
import { isTable, type Table } from "../../formats/toml.js";
import type { Brief, SourcePage } from "../brief.js";
import { keyProblems, lineOfKey } from "../key-rules.js";
import type { CheckKind, KeyRule } from "./kind.js";

const FILE_KEYS: Record<string, KeyRule> = {
  file: { type: "text", required: true, syntax: "path" },
  if_present: { type: "flag" },
  any_file: { type: "flag" },
};

const COMMON_KEYS = {
  each: { type: "text", syntax: "path" },
  message: { type: "text", syntax: "prose" },
  fix: { type: "text", syntax: "prose" },
} satisfies Record<string, KeyRule>;

/** The keys that any check may have. Where a kind has a key of the same name, it is that kind's. */
export const commonKeysOf = (kind: CheckKind, spec: Table): { [Key in keyof typeof COMMON_KEYS]?: string } =>
  Object.fromEntries(Object.entries(spec).filter(([key]) => Object.hasOwn(COMMON_KEYS, key) && !kind.keys?.[key]));

/** The keys that a check may have. */
export function rulesOf(kind: CheckKind, spec: Table): Record<string, KeyRule> {
  const own = { ...("judgeFile" in kind && FILE_KEYS), ...kind.keys };
  const ofEach = commonKeysOf(kind, spec).each !== undefined && { if_present: { type: "flag" as const } };
  // `own` comes first to set the order, and last to win a clash.
  return { ...own, ...COMMON_KEYS, ...ofEach, ...own };
}

/** Every check that a brief declares, those inside `any` too, with the folders that `each` judges it in. */
export function allChecks({ pages }: Brief): (Table & { folder: string })[] {
  const within = (from: string, checks: unknown): (Table & { folder: string })[] =>
    [checks]
      .flat()
      .filter(isTable)
      .flatMap((check) => {
        const folder = typeof check.each === "string" ? posix.join(from, check.each) : from;
        return [{ ...check, folder }, ...within(folder, check.of)];
      });
  return pages.flatMap(({ spine }) => within(".", spine.checks));
}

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
  const rules = rulesOf(kind, spec);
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
    ...keyProblems(spec, rules, { name: `A \`${kind.kind}\` check`, lines: source, start: source[0] }),
  ];
  if (problems.length > 0) return problems;
  const paths = known.filter((key) => rules[key]?.syntax === "path" || (key === "file" && "judgeFile" in kind));
  const astray = paths.find((key) => key in spec && leadsOutside(normalizePath(`${spec[key]}`)));
  if (astray) {
    const message = `${quote(`${spec[astray]}`)} leads outside the current folder.`;
    return [error(message, "Give a relative path, with no `..`.", at(astray))];
  }
  const other = kind.validate?.(spec);
  if (other) return [error(other, "Correct this check.", source[0])];
  const nested = known.filter((key) => rules[key]?.type === "checks").flatMap((key) => (spec[key] ?? []) as Table[]);
  return nested.flatMap((inner) => problemsOf(inner, kinds, linesFrom(source, inner, 0)));
}

/** The spine's lines from a check on. The parser keeps no positions, so this finds the nth mention of its kind. */
function linesFrom(source: readonly Line[], spec: Table, nth: number): readonly Line[] {
  const places = source.flatMap(({ text }, index) =>
    [...text.matchAll(/\bkind["']?\s*=\s*["']([^"']*)/g)].filter(([, kind]) => kind === spec.kind).map(() => index),
  );
  const checksAt = source.findIndex((line) => lineOfKey([line], "checks"));
  return source.slice(places[nth] ?? Math.max(0, checksAt));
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
      return problemsOf(check, kinds, linesFrom(spineSource, check, nth));
    }
    const fix = 'Declare a check as a table, as in `{ kind = "file", file = "README.md" }`.';
    return isNamedCheck(check)
      ? []
      : [error(`${quote(check)} is not one of the plan's checks.`, fix, lineOfKey(spineSource, "checks"))];
  });
}
