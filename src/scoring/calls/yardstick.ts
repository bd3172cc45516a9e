import { shellWord } from "../../core/format-command.js";
import { Conversation } from "../../exec/conversation.js";
import { templatePath } from "../../store/templates.js";
import { medianOf } from "../stats/noise.js";

// A shared processor runs at two or three speeds, and changes between them within a second. Times are steady only once
// they are measured against a fixed piece of work that is done just before and after them, on the same processor.

/** How quick the yardstick was when the plan was drafted, and how closely the function's time follows it: 1 is in step. */
export interface Yardstick {
  milliseconds: number;
  follows: number;
}

/** One timed part of a round, and the yardstick's time before it and after it. */
export interface Lap {
  time: number;
  before: number;
  after: number;
}

const yardstickOf = ({ before, after }: Lap) => (before + after) / 2;

/** Lends a way to time the yardstick. It has a process of its own, with no compiler whose guesses could change its time. */
export async function withYardstick<T>(use: (time: () => Promise<number>) => Promise<T>): Promise<T> {
  const command = [process.execPath, "--jitless", templatePath("calls/yardstick.cjs")].map(shellWord).join(" ");
  const talk = new Conversation(command, { cwd: "/", env: {} });
  return use(async () => Number(await talk.ask(""))).finally(() => talk.close(0));
}

/** A lap's time, as it would have been with the processor at the speed that it had for the draft. */
export const atDraftSpeed = (lap: Lap, draft: Yardstick | undefined): number =>
  draft ? lap.time * (draft.milliseconds / yardstickOf(lap)) ** draft.follows : lap.time;

/** What compiled and interpreted code were seen to do, for a machine that kept to one speed while it was watched. */
const USUALLY_FOLLOWS = 0.95;
const [LEAST_CHANGE, LEAST_PAIRS] = [1.4, 30];

/** `parts` has each part's laps, one for each round. `busyShare` is the share of their time that was not spent waiting. */
export function fitYardstick(parts: readonly (readonly Lap[])[], busyShare: number): Yardstick {
  // Where the yardstick changed during a lap, the lap's own speed is not known.
  const steady = parts.map((laps) => laps.filter(({ before, after }) => Math.abs(before - after) < before / 10));
  const slopes = steady.flatMap((laps) =>
    laps.flatMap((slow) =>
      laps
        .filter((quick) => yardstickOf(slow) > LEAST_CHANGE * yardstickOf(quick))
        .map((quick) => Math.log(slow.time / quick.time) / Math.log(yardstickOf(slow) / yardstickOf(quick))),
    ),
  );
  const follows = slopes.length >= LEAST_PAIRS ? medianOf(slopes) : USUALLY_FOLLOWS * Math.min(1, busyShare);
  return {
    milliseconds: Number(medianOf(parts.flat().map(yardstickOf)).toPrecision(3)),
    follows: Number(Math.min(1.5, Math.max(0, follows)).toFixed(2)),
  };
}
