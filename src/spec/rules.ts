import { dig, textAt } from "../formats/json.js";

export interface SpecProblem {
  /** A JSON path, as `$.search.approaches[1].name`. */
  path: string;
  message: string;
  fix: string;
}

// These read the raw value, so that they are reported together with any fault of shape.

const VERIFIER = "verification.verifier";
const listAt = (spec: unknown, path: string): unknown[] => {
  const found = dig(spec, path);
  return Array.isArray(found) ? found : [];
};
const when = (broken: unknown, path: string, message: string, fix: string): SpecProblem[] =>
  broken ? [{ path: `$.${path}`, message, fix }] : [];

function soundnessRules(spec: unknown): SpecProblem[] {
  const [kind, soundness] = [textAt(spec, `${VERIFIER}.kind`), textAt(spec, `${VERIFIER}.soundness`)];
  const existence = textAt(spec, "success.existenceAssumption");
  const completeOnly = dig(spec, "success.returnPolicy") === "complete-only";
  const needs = (key: string, ...levels: string[]) =>
    when(
      levels.includes(soundness ?? "") && dig(spec, `${VERIFIER}.${key}`) === undefined,
      `${VERIFIER}.${key}`,
      `is needed when soundness is \`${soundness}\``,
      "Add it.",
    );
  const allowPartial = "or set `returnPolicy` to `strongest-partial-allowed`.";
  return [
    ...when(
      completeOnly && soundness && soundness !== "sound",
      "success.returnPolicy",
      "is `complete-only`, which needs soundness `sound`",
      `Use a sound verifier, ${allowPartial}`,
    ),
    ...when(
      completeOnly && existence && existence !== "assume-solution-exists",
      "success.existenceAssumption",
      "must be `assume-solution-exists` under `complete-only`",
      `Assume it, ${allowPartial}`,
    ),
    ...when(
      kind && soundness && (kind === "manual" || kind === "none") !== (soundness === "none"),
      `${VERIFIER}.soundness`,
      `is \`${soundness}\` with kind \`${kind}\``,
      "Soundness `none` goes with kind `manual` or `none`, and only with those.",
    ),
    ...when(
      kind === "backtest" && soundness === "sound",
      `${VERIFIER}.soundness`,
      "must be `statistical` for a backtest",
      "Write `statistical`, and give a `ceiling`.",
    ),
    ...needs("command", "sound", "statistical"),
    ...needs("artifactToVerify", "sound", "statistical"),
    ...needs("ceiling", "statistical", "none"),
  ];
}

function searchRules(spec: unknown): SpecProblem[] {
  const approaches = listAt(spec, "search.approaches");
  const spelled = (key: string) => approaches.map((approach) => textAt(approach, key)?.trim().toLowerCase());
  const [names, families] = [spelled("name"), spelled("family")];
  const [least, most] = [dig(spec, "stopping.minRounds"), dig(spec, "stopping.maxRounds")];
  return [
    ...when(
      typeof least === "number" && typeof most === "number" && most < least,
      "stopping.maxRounds",
      `is less than \`minRounds\` (${least})`,
      "Raise it, or lower `minRounds`.",
    ),
    ...names.flatMap((name, index) =>
      when(
        name && names.indexOf(name) < index,
        `search.approaches[${index}].name`,
        "repeats an earlier approach's name",
        "Give each its own.",
      ),
    ),
    ...when(
      approaches.length >= 3 && families.every(Boolean) && new Set(families).size < 3,
      "search.approaches",
      "must span three or more families",
      "Add an approach of another `family`.",
    ),
  ];
}

function termRules(spec: unknown): SpecProblem[] {
  return listAt(spec, "objective.ontology").flatMap((term, index) => {
    const at = (key: string) => `objective.ontology[${index}].${key}`;
    const has = (key: string) => dig(term, key) !== undefined;
    if (dig(spec, "schemaVersion") === "1.0.0") {
      return ["provenance", "sources", "standing"].flatMap((key) =>
        when(has(key), at(key), "came with version 1.1.0", "Set `schemaVersion` to `1.1.0`, or take it out."),
      );
    }
    const sources = listAt(term, "sources");
    return [
      ...["provenance", "sources"].flatMap((key) =>
        when(has("standing") && !has(key), at(key), "is needed when `standing` is given", "Add it."),
      ),
      ...when(
        dig(term, "standing") === "canonical" && new Set(sources).size === 1,
        at("sources"),
        "must name two or more sources for a canonical term",
        "Add one, or call it `coinage` or `contested`.",
      ),
    ];
  });
}

export const ruleProblems = (spec: unknown): SpecProblem[] => [
  ...soundnessRules(spec),
  ...searchRules(spec),
  ...termRules(spec),
];
