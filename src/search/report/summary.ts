import { count, duration } from "../../core/wording.js";
import { showNumber } from "../../formats/number.js";
import { gain } from "../../plan/objective.js";
import { medianOf } from "../../scoring/stats/noise.js";
import type { Stopped } from "../ledger/entries.js";
import type { History } from "../ledger/history.js";
import { showScore, showScores } from "../ledger/notation.js";
import { UNSEALED } from "./rests-on.js";

/** A gain with its interval: as a share of the base's score or, where that is not above zero, in the score's unit. */
function describeGain({ base, start }: History, score: number, interval: readonly number[]): string {
  const gainAt = (value: number) => gain(start.objective.direction, value, base.score);
  const shown = (size: number) =>
    base.score > 0 ? `${showNumber((100 * size) / base.score, 3)}%` : showNumber(size, 3);
  const ends = interval.map(gainAt).sort((a, b) => a - b);
  return `a gain of ${shown(gainAt(score))} (${ends.map(shown).join(" to ")}, with 95% confidence)`;
}

/** The result in one sentence, which says how far it can be believed. */
export function headline(history: History): string {
  const { best, base, finals, start } = history;
  const { address, direction, bar } = start.objective;
  const shownBar = showScore(history, bar, best?.score);
  if (!best)
    return `No confirmed gain: ${address} stays at ${showScore(history, base.score, bar)}, and the bar is ${shownBar}.`;
  const final = finals.get(best.n);
  const range = final?.interval ? `, ${describeGain(history, best.score, final.interval)}` : "";
  const standing = !final
    ? "This is not yet confirmed against the base."
    : final.reachesBar
      ? final.interval?.some((end) => gain(direction, end, bar) < 0)
        ? `That score is past the bar of ${shownBar}, but its interval is not wholly so.`
        : `That reaches the bar of ${shownBar}.`
      : `The gain is confirmed, but ${gain(direction, best.score, bar) < 0 ? `it falls short of the bar of ${shownBar}` : "not enough of the other checks hold"}.`;
  return `Attempt ${best.n} took ${address} from ${showScores(history, base.score, best.score)}${range}. ${standing}`;
}

/** Why a noisy scorer's scores are not the numbers that it printed, and what it did print for the result. */
export function describeCarryOver(history: History): string | undefined {
  const { isNoisy, best, finals } = history;
  if (!isNoisy) return undefined;
  const how = "The scorer is noisy, so each score is a ratio to fresh runs, carried over to the baseline.";
  const pairs = (best && finals.get(best.n)?.pairs) ?? [];
  if (pairs.length === 0) return how;
  const at = (side: 1 | 2) => medianOf(pairs.map((pair) => pair[side]));
  const median = (side: 1 | 2) => showScore(history, at(side), at(side === 1 ? 2 : 1));
  return `${how} In the last fresh runs, it printed a median of ${median(1)} for the result and ${median(2)} for the base.`;
}

/** The result on the held-out data, or that there was none. */
export function describeHeldOut(history: History): string {
  const { start, terms, best, finals, attempts } = history;
  if (!start.heldOutSamples) return "There was no held-out score.";
  const asked = [...attempts, ...finals.values()].filter(({ heldOut }) => heldOut).length;
  const often = `The held-out score was asked for ${count(asked, "time")}.${terms.sandbox ? "" : ` ${UNSEALED}`}`;
  const { score, rival } = (best && finals.get(best.n)?.heldOut) ?? {};
  if (score === undefined || rival === undefined) return often;
  return `On the held-out data it went from ${showScores(history, rival, score)}. ${often}`;
}

/** Why the run stopped, unless the owner has since taken away the result that it stopped for. */
export const standingStop = ({ stopped, best, finals }: History): Stopped | undefined =>
  stopped?.stop === "bar-reached" && !(best && finals.get(best.n)?.reachesBar) ? undefined : stopped;

export function howItStands(history: History): string {
  const { stopped, attempts, spent } = history;
  const after = `${count(attempts.length, "attempt")} in ${duration(spent)}`;
  if (!stopped) return `${after} so far. It is running, or was killed; running it again goes on.`;
  return standingStop(history)
    ? `Stopped (${stopped.stop}) after ${after}.`
    : `Stopped after ${after}, for a result that the owner then rejected. Running it again goes on.`;
}
