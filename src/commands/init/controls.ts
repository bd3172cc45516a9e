import { kindOf } from "../../formats/units.js";
import { isToolForm } from "../../plan/record.js";
import { isDuration } from "../../scoring/addresses/duration.js";
import type { LikelyObjective } from "../../scoring/addresses/likely-objectives.js";
import { isBuiltIn, PASSED } from "../../scoring/run/score.js";

const MOST_GUARDS = 8;

/** A control that a person can take with one key. */
export interface Guard {
  check: string;
  shows: string;
  failsIf: string;
  /** Whether it is ticked to begin with. */
  usual: boolean;
}

const benchmarkOf = (address: string) => address.slice(0, address.lastIndexOf(".") + 1);

function guardOf({ address, reading, direction }: LikelyObjective, objective: string): Guard {
  const failsIf = `the harm shows only on inputs that ${address} does not cover`;
  if (!direction || reading.value === 0)
    return { check: `${address} == base`, shows: "stays as it is", failsIf, usual: reading.value === 0 };
  const parts = reading.unit?.split("/") ?? [];
  // A time is far noisier than a size or a count.
  const percent =
    parts.some((part) => kindOf(part) === "time") || isDuration(address, { ...reading, values: [reading.value] })
      ? 25
      : 5;
  const limit = direction === "min" ? `<= ${1 + percent / 100}` : `>= ${1 - percent / 100}`;
  const usual = kindOf(parts[0]) === "size" && parts[1] !== "s" && benchmarkOf(address) === benchmarkOf(objective);
  return { check: `${address} ${limit} * base`, shows: `gets at most ${percent}% worse`, failsIf, usual };
}

/** The other numbers that are worth guarding: not a tool's other views of the objective, such as its minimum. */
export function guardsFor(objective: LikelyObjective, all: readonly LikelyObjective[]): Guard[] {
  const isSibling = ({ address }: LikelyObjective) => benchmarkOf(address) === benchmarkOf(objective.address);
  const isTimed = ({ reading }: LikelyObjective) =>
    /^(hz|ops)$/i.test(reading.unit ?? "") || (reading.unit ?? "").split("/").some((part) => kindOf(part) === "time");
  const others = all.filter((other) => {
    const { address, reading, direction } = other;
    if (address === objective.address || isBuiltIn(address)) return false;
    if (!isToolForm(reading.form)) return true;
    return isSibling(other) ? direction && !(isTimed(other) && isTimed(objective)) : reading.role === "main";
  });
  return others
    .toSorted((a, b) => Number(isSibling(b)) - Number(isSibling(a)))
    .slice(0, MOST_GUARDS)
    .map((other) => guardOf(other, objective.address));
}

/** For a plan that would otherwise have no control at all. */
export const SCORER_PASSES: Guard = {
  check: `${PASSED} == 1`,
  shows: "the scorer accepts the result",
  failsIf: "the scorer exits with 0 although the result is wrong",
  usual: true,
};
