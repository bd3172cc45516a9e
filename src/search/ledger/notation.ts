import { digitsApart, showQuantity, showRange } from "../../formats/quantity.js";
import type { History } from "./history.js";

type Known = Pick<History, "terms" | "base">;

/** A value of the objective, with enough digits to tell it from another: by default, the base's. */
export const showScore = ({ terms, base }: Known, value: number, other = base.score): string =>
  showQuantity(value, terms.unit, digitsApart(value, other));

/** Two values of the objective, as in "186 µs to 87 µs". */
export const showScores = ({ terms }: Known, from: number, to: number): string => showRange(from, to, terms.unit);

export const unitOf = ({ terms, start }: Pick<History, "terms" | "start">, address: string): string | undefined =>
  address === start.objective.address ? terms.unit : new Map(Object.entries(terms.units ?? {})).get(address);

export const showAgainst = (known: Known, mine: number, theirs: number): string =>
  `${showScore(known, mine, theirs)} against ${showScore(known, theirs, mine)}`;
