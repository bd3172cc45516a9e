import { showNumber } from "../../formats/number.js";
import { isRate } from "../../scoring/addresses/duration.js";
import { type History, lineageOf } from "../ledger/history.js";
import { showScores } from "../ledger/notation.js";

/** The size of a change, as in "2.1× faster" or "12% lower". Undefined where a share would mean nothing. */
function showFactor({ start, terms }: History, from: number, to: number): string | undefined {
  if (!(from > 0 && to > 0) || from === to || terms.unit === "%") return undefined;
  const isSpeed = terms.limits?.isTime || isRate(start.objective);
  const times = terms.limits?.isTime ? from / to : to / from;
  if (isSpeed && times >= 1.1) return `${showNumber(times, times < 100 ? 2 : 3)}× faster`;
  return `${showNumber((100 * Math.abs(to - from)) / from, 2)}% ${to < from ? "lower" : "higher"}`;
}

function showGain(history: History, from: number, to: number): string {
  const factor = showFactor(history, from, to);
  return `${showScores(history, from, to)}${factor ? ` (${factor})` : ""}`;
}

/** As in "singularize: 186 µs to 87 µs (2.1× faster)". */
export const titleOf = (history: History, score: number): string =>
  `${history.terms.subject ?? history.start.objective.address}: ${showGain(history, history.base.score, score)}`;

/** Each attempt that led to this one, with what it gained over the one before, and its worker's note. */
export function stepsTo(history: History, n: number): { n: number; gain: string; tried?: string }[] {
  const line = lineageOf(history, n);
  return line.map(({ n, score = 0, status, tried }, at) => ({
    n,
    gain:
      status === "improved" ? showGain(history, line[at - 1]?.score ?? history.base.score, score) : "no gain by itself",
    tried,
  }));
}
