import type { Outcome } from "../brief/gate.js";
import { diagnose, type Finding, isError, warning } from "../text/diagnostic.js";
import { digest } from "../text/digest.js";
import { type Check, type Facts, WAITING } from "./check.js";

export const overrideDigest = (check: Check, facts: Facts): string =>
  digest({ check: check.id, of: check.overrules?.(facts) });

function withOverride(check: Check, facts: Facts, findings: Finding[]): Finding[] {
  if (!check.overrules || !findings.some(isError)) return findings;
  const given = facts.plan.guidance.overrides.filter((override) => override.check === check.id);
  const now = overrideDigest(check, facts);
  const override = given.findLast((candidate) => candidate.digest === now);
  const lapsed = given.length > 0 ? "Their earlier override lapsed, since what it overruled has changed. " : "";
  return findings.map((finding) => {
    if (!isError(finding)) return finding;
    if (override) {
      const message = `${finding.message} Overruled by ${override.said}`;
      return warning(message, "Nothing, while the owner stands by it. To withdraw it, delete this line.", override);
    }
    // A missing review is an agent's to fetch, so the way round it is not advertised.
    if (check.id === "review" && finding.step === undefined && !lapsed) return finding;
    const command = `\`holdshort guide "<their words>" --overrides ${check.id}\``;
    return { ...finding, fix: `${finding.fix} Only the owner may overrule this: ${command}. ${lapsed}`.trim() };
  });
}

/** Returns a function that gives each check's outcome, judging each once. */
export function evaluator(facts: Facts, file: string): (check: Check) => Outcome {
  const known = new Map<Check, Outcome>();
  const holds = (check: Check) => outcomeOf(check).state === "proven";
  const judge = (check: Check): Outcome => {
    const judged = (check.needs ?? []).every(holds) ? check.judge(facts, holds) : WAITING;
    if (judged === WAITING) return { state: "waiting", diagnostics: [] };
    const diagnostics = withOverride(check, facts, judged).map((finding) => diagnose(check.id, finding, file));
    return { state: diagnostics.some(isError) ? "unmet" : "proven", diagnostics };
  };
  const outcomeOf = (check: Check): Outcome => {
    const outcome = known.get(check) ?? judge(check);
    known.set(check, outcome);
    return outcome;
  };
  return outcomeOf;
}
