import { kindOf } from "../../formats/units.js";
import { isToolForm } from "../../plan/record.js";
import { isDuration } from "../../scoring/addresses/duration.js";
import type { LikelyObjective } from "../../scoring/addresses/likely-objectives.js";
import { isBuiltIn, PASSED } from "../../scoring/run/score.js";

const MOST_CONTROLS = 8;

/** A control that a person can take with one key. */
export interface Control {
  check: string;
  shows: string;
  failsIf: string;
  /** Whether it is ticked to begin with. */
  usual: boolean;
}

const benchmarkOf = (address: string) => address.slice(0, address.lastIndexOf(".") + 1);

function controlOf({ address, reading, direction }: LikelyObjective, objective: string): Control {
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

/** Controls on the scorer's other numbers. A tool's other statistics of the objective, such as its minimum, get none. */
export function controlsFor(objective: LikelyObjective, all: readonly LikelyObjective[]): Control[] {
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
    .slice(0, MOST_CONTROLS)
    .map((other) => controlOf(other, objective.address));
}

/** For a plan that would otherwise have no control at all. */
export const SCORER_PASSES: Control = {
  check: `${PASSED} == 1`,
  shows: "the scorer accepts the result",
  failsIf: "the scorer exits with 0 although the result is wrong",
  usual: true,
};
