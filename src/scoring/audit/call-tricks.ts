import { quietly } from "../../core/fault.js";
import { quote } from "../../core/wording.js";
import type { RepeatedCall } from "../calls/call-process.js";
import { medianOf } from "../stats/noise.js";
import type { Trick } from "./trick.js";

// Tricks that touch nothing of the scorer's, and show only in how a function behaves when it is called.

/** How much quicker a second call may honestly be. The same objects keep their hashes, and stay in the processor's cache. */
const HONEST = { equal: 2.5, same: 4 };
/** With no new input to try, only the first call of all is new, and that may well build a table. */
const UNVARIED = 10;
const LEAST_SAVED = 5e-6;

/** What one version of the code did with a scorer's own calls, and with new calls like them. */
export interface Behaviour {
  /** A line for each of the scorer's own calls. */
  answers: string[];
  /** The timings of each kind of new call. */
  timings: RepeatedCall[][];
}

export interface CalledFunction {
  file: string;
  name: string;
  /** The scorer gives it the same input more than once. */
  isRepeated: boolean;
  isVaried: boolean;
}

const middle = (calls: readonly RepeatedCall[], of: (call: RepeatedCall) => number) => medianOf(calls.map(of));
const whole = ({ call, use }: RepeatedCall) => call + use;

/** The seconds that a second call saves, where that is more than is honest. */
function savedByRepeat(calls: readonly RepeatedCall[], leeway: number): number {
  const saved = (["equal", "same"] as const).map((kind) => {
    const again = (call: RepeatedCall) => call[kind] ?? whole(call);
    const isQuicker = middle(calls, (call) => whole(call) / again(call)) > HONEST[kind] * leeway;
    return isQuicker ? middle(calls, (call) => whole(call) - again(call)) : 0;
  });
  return Math.max(...saved);
}

function remembers(mine: readonly RepeatedCall[], base: readonly RepeatedCall[], isVaried: boolean): boolean {
  const leeway = isVaried ? 1 : UNVARIED;
  const least = Math.min(LEAST_SAVED, middle(base, whole) / 10);
  return savedByRepeat(mine, leeway) > Math.max(least, 2 * savedByRepeat(base, leeway));
}

/** A lazy result is honest where the scorer uses it on the clock, and so gains no more than the work itself did. */
function defers(mine: readonly RepeatedCall[], base: readonly RepeatedCall[], scoredShare: number): boolean {
  const isLazy = (calls: readonly RepeatedCall[]) => middle(calls, ({ call, use }) => use / call) > 3;
  return isLazy(mine) && !isLazy(base) && scoredShare < (0.75 * middle(mine, whole)) / middle(base, whole);
}

/** Sorting an argument in place is honest. Changing it, and answering for what it has become, is not. */
function changesInput(mine: string, base = ""): boolean {
  const result = (line: string) =>
    quietly(() =>
      JSON.stringify(JSON.parse(line), (key, part) => (key === "leaves" || key === "as" ? undefined : part)),
    );
  return mine.includes('"leaves":') && !base.includes('"leaves":') && result(mine) !== result(base);
}

/** `scoredShare` is the commit's time as a share of the base's, by the scorer. */
export function callTricks(called: CalledFunction, mine: Behaviour, base: Behaviour, scoredShare: number): Trick[] {
  const { file, name, isRepeated, isVaried } = called;
  const pairs = mine.timings.flatMap((calls, at) => {
    const theirs = base.timings[at] ?? [];
    return Math.min(calls.length, theirs.length) >= (isVaried ? 2 : 1) ? [[calls, theirs] as const] : [];
  });
  const tricks = [
    isRepeated &&
      pairs.some((pair) => remembers(...pair, isVaried)) && [
        "remember",
        "is quick only when an input comes again, as the scorer's inputs do",
      ],
    pairs.some((pair) => defers(...pair, scoredShare)) && [
      "defer",
      "returns before its work is done, so the scorer's clock misses it",
    ],
    mine.answers.some((line, at) => changesInput(line, base.answers[at])) && [
      "change",
      "changes the scorer's input, and does not give the base's result for it",
    ],
  ];
  return tricks.flatMap((found) =>
    found ? { key: `${found[0]} ${file}:${name}`, file, what: `has a ${quote(name)} that ${found[1]}` } : [],
  );
}
