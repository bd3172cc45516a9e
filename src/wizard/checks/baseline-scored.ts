import { error, type Findings, type Place } from "../../core/diagnostic.js";
import { didYouMean } from "../../core/did-you-mean.js";
import { command, say } from "../../core/message.js";
import { quote } from "../../core/wording.js";
import { convert, kindOf } from "../../formats/units.js";
import { readLimit } from "../../plan/comparison.js";
import { findField } from "../../plan/fields.js";
import { headingPlace } from "../../plan/places.js";
import type { Plan } from "../../plan/plan.js";
import { type BaselineRecord, samplesOf } from "../../plan/record.js";
import { comparisonOf } from "../../plan/verifiables.js";
import { SECONDS } from "../../scoring/run/score.js";
import { type Check, WAITING } from "./check.js";
import { checkGrammar } from "./check-grammar.js";
import { compare } from "./compare.js";
import { depends } from "./depends.js";
import { discriminates } from "./discriminates.js";
import { editable } from "./editable.js";
import { holdout } from "./holdout.js";
import { repo } from "./repo.js";
import { scorer } from "./scorer.js";
import { share } from "./share.js";

/** What has to hold before anything can be measured. */
export const MEASURABLE = [repo, editable, scorer, share, depends, holdout, compare, checkGrammar, discriminates];

/** `time <= 2 s` against a scorer that prints milliseconds would silently mean 2 ms. */
function unitClash(record: BaselineRecord, address: string, note: string, at: Place | undefined): Findings {
  const typed = /^[a-zµμ]+(?=$|[\s,.;)/])/i.exec(note)?.[0];
  const printed = (address === SECONDS ? "s" : samplesOf(record, address)?.unit)?.split("/")[0];
  const spelled =
    typed && typed.length > 1 ? [typed, typed.toLowerCase()].find(kindOf) : /^[sB]$/.exec(typed ?? "")?.[0];
  if (!spelled || !kindOf(printed) || typed?.toLowerCase() === printed?.toLowerCase()) return [];
  const ratio = convert(1, spelled, printed);
  // A remark may well start with a word such as "second" or "bytes".
  if (ratio === 1 || (spelled.length > 3 && (ratio === undefined || /^\w+ [a-z]/i.test(note)))) return [];
  const message = `This number is in ${typed}, but the scorer prints ${quote(address)} in ${printed}.`;
  return error(message, `Write it in ${printed}${ratio ? `: 1 ${typed} is ${ratio} ${printed}` : ""}.`, at);
}

function coverage(plan: Plan, record: BaselineRecord): Findings {
  const barField = findField(plan.objectiveFields, "bar");
  const bar = readLimit(barField?.head ?? "");
  const findings = plan.verifiables.map((verifiable) => {
    const { address, note = "" } = comparisonOf(verifiable) ?? {};
    if (address === undefined) return [];
    if (samplesOf(record, address)) return unitClash(record, address, note, verifiable);
    const fix = say`${didYouMean(address, Object.keys(record.samples))}If the scorer prints it, run ${command("baseline")}; ${command("score")} lists what it prints.`;
    return error(`The baseline has no samples of ${quote(address)}.`, fix, verifiable);
  });
  return [...findings, unitClash(record, plan.objective.address ?? "", "note" in bar ? bar.note : "", barField)];
}

export const baselineScored: Check = {
  id: "baseline-scored",
  judge({ plan }, holds) {
    const fix = say`Run ${command("baseline")}. It measures and writes the record; nobody types it.`;
    if (plan.record) return coverage(plan, plan.record);
    if (plan.recordProblem) return error(`The baseline record ${plan.recordProblem}.`, fix, plan.recordFence);
    if (!MEASURABLE.every(holds)) return WAITING;
    return error("The base has not been measured.", fix, headingPlace(plan, "Baseline"));
  },
};
