import { count } from "../../../core/wording.js";
import { showNumber } from "../../../formats/number.js";
import { type Condition, writtenCondition } from "../../../plan/verifiables.js";
import { holdsAgainst, type Readings } from "../../../scoring/run/controls.js";
import type { Measured } from "../../../scoring/run/validate.js";
import { medianOf } from "../../../scoring/stats/noise.js";
import type { History } from "../../ledger/history.js";
import { carriedOver, retryOnce, scorePair, type Trial, unrivalled } from "../compare.js";

/** A control is settled once it has held, or broken, in this many more pairs than not. */
const LEAD = 3;
const MOST_PAIRS = 11;

/**
 * Holds each control that is relative to a noisy number against fresh runs of the base, so that neither a drifting
 * machine nor one stray run decides it. The readings are carried over to the machine as it was at the baseline.
 */
export async function judgePairedControls(history: History, strict: Trial, commit: string): Promise<Measured> {
  const { base, terms, start } = history;
  const controls = terms.conditions.filter(({ control, paired, heldOut }) => control && paired && !heldOut);
  const trial = { ...strict, measure: retryOnce(strict.measure) };
  const runs: [mine: Readings, theirs: Readings][] = [];
  const pairsAt = (address: string) =>
    runs.map(([mine, theirs]) => [mine[address] ?? Number.NaN, theirs[address] ?? Number.NaN] as const);
  const leadOf = (control: Condition) =>
    pairsAt(control.address).reduce((lead, [mine, theirs]) => lead + (holdsAgainst(control, mine, theirs) ? 1 : -1), 0);
  const isOpen = () => controls.some((control) => Math.abs(leadOf(control)) < LEAD) && runs.length < MOST_PAIRS;

  while (isOpen() && (runs.length < LEAD || trial.canPay())) {
    const { mine, theirs } = await scorePair(trial, commit, base.commit);
    if ("status" in mine) return { ...mine, reason: `On a fresh run: ${mine.reason}` };
    if (!theirs || "status" in theirs)
      return { status: "failed", reason: unrivalled(theirs, base).reason, cause: "no-score" };
    runs.push([mine.readings, theirs.readings]);
  }

  const broken = controls.find((control) => leadOf(control) <= 0);
  if (broken) {
    const [mine, theirs] = ([0, 1] as const).map((side) =>
      showNumber(medianOf(pairsAt(broken.address).map((pair) => pair[side])), 5),
    );
    const figures = `${mine} against the base's ${theirs}, over ${count(runs.length, "fresh pair")} of runs`;
    return {
      status: "invalid",
      reason: `The control \`${writtenCondition(broken)}\` broke (${figures}).`,
      cause: "control",
    };
  }
  const carried = ({ address, relative }: Condition) => {
    const known = start.readings[address] ?? Number.NaN;
    // By the same measure as the limit, so that the number that is shown meets it.
    const byDifference = pairsAt(address).map(([mine, theirs]) => mine - theirs + known);
    return [address, medianOf(relative?.factor === 1 ? byDifference : carriedOver(pairsAt(address), known))] as const;
  };
  return {
    readings: Object.fromEntries(controls.filter(({ address }) => address !== start.objective.address).map(carried)),
  };
}
