import type { Outcome } from "../../brief/gate.js";
import { diagnoseAll, type Finding, findingsIn, isError, warning } from "../../core/diagnostic.js";
import { type DigestVersion, digest, versionOfDigest } from "../../core/digest.js";
import { command, say } from "../../core/message.js";
import type { Override } from "../../plan/guidance.js";
import { type Check, type Facts, WAITING } from "./check.js";

export const overrideDigest = (check: Check, facts: Facts, version: DigestVersion = 3): string =>
  digest({ check: check.id, of: check.overrules?.(facts, version) }, version);

/** The owner's override of this check, unless the facts that it covers have changed. */
export const standingOverride = (check: Check, facts: Facts): Override | undefined =>
  facts.plan.guidance.overrides.findLast(
    (given) => given.check === check.id && given.digest === overrideDigest(check, facts, versionOfDigest(given.digest)),
  );

function withOverride(check: Check, facts: Facts, findings: Finding[]): Finding[] {
  if (!check.overrules || check.isFirm?.(facts) || !findings.some(isError)) return findings;
  const given = facts.plan.guidance.overrides.filter((override) => override.check === check.id);
  const override = standingOverride(check, facts);
  const lapsed = given.length > 0 ? " Their earlier override lapsed, since what it overruled has changed." : "";
  return findings.map((finding) => {
    if (!isError(finding)) return finding;
    if (override) {
      const message = `${finding.message} Overruled by ${override.said}`;
      return warning(message, "Nothing, while the owner stands by it. To withdraw it, delete this line.", override);
    }
    // An agent can get a missing review by itself, so the fix does not mention overruling.
    if (check.id === "review" && finding.step === undefined && !lapsed) return finding;
    const overrule = command(`guide "<their words>" --overrides ${check.id}`);
    return { ...finding, fix: say`${finding.fix} Only the owner may overrule this: ${overrule}.${lapsed}` };
  });
}

/** Returns a function that gives each check's outcome, judging each once. */
export function evaluator(facts: Facts, file: string): (check: Check) => Outcome {
  const known = new Map<Check, Outcome>();
  const holds = (check: Check) => outcomeOf(check).state === "proven";
  const evaluate = (check: Check): Outcome => {
    const judged = (check.needs ?? []).every(holds) ? check.judge(facts, holds) : WAITING;
    if (judged === WAITING) return { state: "waiting", diagnostics: [] };
    const findings = findingsIn(judged);
    const diagnostics = diagnoseAll(check.id, withOverride(check, facts, findings), file);
    if (diagnostics.some(isError)) return { state: "unmet", diagnostics };
    if (findings.some(isError)) return { state: "proven", diagnostics, isOverruled: true };
    return { state: check.applies?.(facts) === false ? "not-applicable" : "proven", diagnostics };
  };
  const outcomeOf = (check: Check): Outcome => {
    const outcome = known.get(check) ?? evaluate(check);
    known.set(check, outcome);
    return outcome;
  };
  return outcomeOf;
}
