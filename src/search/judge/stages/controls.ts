import { count } from "../../../core/wording.js";
import { showNumber } from "../../../formats/number.js";
import { type Condition, writtenCondition } from "../../../plan/verifiables.js";
import { holdsAgainst, meets, type Readings } from "../../../scoring/run/controls.js";
import { medianOf } from "../../../scoring/stats/noise.js";
import { refused, undecided } from "../../verdict.js";
import { carriedOver, scorePair, trialOf, verdictOnPair } from "../pairs.js";
import { forgivingOneCrash } from "../recover.js";
import { isThrifty, mayMatter, type Stage } from "./stage.js";

/** A control is settled once it has held, or broken, in this many more pairs than not. */
const LEAD = 3;
const MOST_PAIRS = 11;

/**
 * Holds each control that is relative to a noisy number against fresh runs of the base, so that neither a drifting
 * machine nor one stray run decides it. The readings are carried over to the machine as it was at the baseline.
 */
export const controls: Stage = async (subject, soFar) => {
  if (!mayMatter(subject, soFar)) return undefined;
  const { history, evaluator, commit, canPay } = subject;
  const { base, terms, start } = history;
  const paired = terms.conditions.filter(({ control, paired, heldOut }) => control && paired && !heldOut);
  if (isThrifty(subject) && paired.every((control) => meets(soFar.readings, control))) return undefined;
  const trial = trialOf(forgivingOneCrash(evaluator.measure), canPay);
  const runs: [mine: Readings, theirs: Readings][] = [];
  const pairsAt = (address: string) =>
    runs.map(([mine, theirs]) => [mine[address] ?? Number.NaN, theirs[address] ?? Number.NaN] as const);
  const leadOf = (control: Condition) =>
    pairsAt(control.address).reduce((lead, [mine, theirs]) => lead + (holdsAgainst(control, mine, theirs) ? 1 : -1), 0);
  const isOpen = () => paired.some((control) => Math.abs(leadOf(control)) < LEAD) && runs.length < MOST_PAIRS;

  while (isOpen()) {
    if (runs.length >= LEAD && !trial.canPay())
      return undecided("budget", "Not confirmed, since the budget ran out before its controls were settled.");
    const pair = await scorePair(trial, commit, base.commit);
    if ("failure" in pair) return verdictOnPair(pair);
    runs.push([pair.mine, pair.theirs]);
  }

  const broken = paired.find((control) => leadOf(control) <= 0);
  if (broken) {
    const [mine, theirs] = ([0, 1] as const).map((side) =>
      showNumber(medianOf(pairsAt(broken.address).map((pair) => pair[side])), 5),
    );
    const figures = `${mine} against the base's ${theirs}, over ${count(runs.length, "fresh pair")} of runs`;
    return {
      ...refused("invalid", `The control \`${writtenCondition(broken)}\` broke (${figures}).`),
      cause: "control",
    };
  }
  const carried = ({ address, relative }: Condition) => {
    const known = start.readings[address] ?? Number.NaN;
    // By the same measure as the limit, so that the number that is shown meets it.
    const byDifference = pairsAt(address).map(([mine, theirs]) => mine - theirs + known);
    return [address, medianOf(relative?.factor === 1 ? byDifference : carriedOver(pairsAt(address), known))] as const;
  };
  const others = paired.filter(({ address }) => address !== start.objective.address);
  return { ...soFar, readings: { ...soFar.readings, ...Object.fromEntries(others.map(carried)) } };
};
