import { batchOf } from "./answers.js";
import { type Input, valueIn } from "./input.js";
import { isSameOutput, type Output } from "./same-output.js";
import { type Shape, withValue } from "./shape.js";
import type { Batch, Run, Side } from "./side.js";
import { smallerThan } from "./smaller.js";

/** An input on which the new code does not do what the old code did. */
export interface Difference {
  input: Input;
  theirs: Output;
  /** What the new code gave, or the run in which it gave nothing. */
  mine: Output | Run;
  /** It shows only after this many other inputs in the same process. */
  after?: number;
}

export interface Sides {
  old: Side;
  new: Side;
  tolerance?: number;
  /** The longest that a run takes to start, which may include a build. */
  startUp: number;
}

const SUSPECTS_TRIED = 3;
const [SHRINK_SECONDS, SHRINK_ROUNDS, SHRINK_CANDIDATES] = [5, 40, 300];

/** Generous, since slower code is not wrong code, and a busy machine is nobody's fault. */
export const limitFor = ({ startUp }: Sides, oldSeconds: number) => 5 + 3 * startUp + 10 * oldSeconds;

/** The places at which a run's outputs are not the batch's. */
export const mismatches = ({ tolerance }: Sides, batch: Batch, run: Run): number[] =>
  run.outputs.flatMap((mine, at) => {
    const theirs = batch.outputs[at];
    return theirs && !isSameOutput(mine, theirs, tolerance) ? at : [];
  });

/** The place of an input that may have made this run fail. */
export async function placeOfFailure(sides: Sides, { inputs, seconds }: Batch, run: Run): Promise<number> {
  const fails = async (from: number, to: number) =>
    (await sides.new(inputs.slice(from, to), limitFor(sides, (seconds * (to - from)) / inputs.length))).failure !==
    undefined;
  const { reached } = run;
  if (reached !== undefined && (await fails(reached, reached + 1))) return reached;
  let [from, to] = [0, inputs.length];
  while (to - from > 1) {
    const middle = (from + to) >> 1;
    if (await fails(from, middle)) to = middle;
    else from = middle;
  }
  return from;
}

/** Runs both sides on one input by itself. Nothing is held against the new code unless the old code repeats its answer. */
async function shownAlone(sides: Sides, batch: Batch, at: number): Promise<Difference | undefined> {
  const [input, theirs] = [batch.inputs[at], batch.outputs[at]];
  if (!input || !theirs) return undefined;
  const isTheirs = ({ outputs: [output] }: Run) =>
    output !== undefined && isSameOutput(output, theirs, sides.tolerance);
  const mine = await sides.new([input], limitFor(sides, batch.seconds));
  // The old code goes last, so that an outage which began meanwhile is not taken for a difference.
  if (isTheirs(mine) || !isTheirs(await sides.old([input], limitFor(sides, batch.seconds)))) return undefined;
  return { input, theirs, mine: mine.outputs[0] ?? mine };
}

/** For code that keeps state from one input to the next. Both sides run the whole batch again. */
async function shownInCompany(sides: Sides, batch: Batch, first: Run): Promise<Difference | { same: number }> {
  const { inputs } = batch;
  const limit = limitFor(sides, batch.seconds);
  const mine = await sides.new(inputs, limit);
  const again = await sides.old(inputs, limit);
  if (again.failure) return { same: 0 };
  const unsteady = new Set(mismatches(sides, batch, again));
  const [before, now] = [first, mine].map((run) => mismatches(sides, batch, run).filter((at) => !unsteady.has(at)));
  const failedAt = first.failure && mine.failure ? (mine.reached ?? inputs.length - 1) : undefined;
  const at = failedAt ?? (first.failure ? now?.[0] : now?.find((place) => before?.includes(place))) ?? -1;
  const [input, theirs] = [inputs[at], again.outputs[at]];
  if (input && theirs) return { input, theirs, mine: mine.outputs[at] ?? mine, after: at };
  const doubtful = new Set([...unsteady, ...(before ?? []), ...(now ?? [])]);
  return { same: mine.outputs.filter((_, place) => batch.outputs[place] && !doubtful.has(place)).length };
}

/** Runs the new code on a batch. It gives a difference that was seen twice, or how many outputs were the same. */
export async function checkBatch(sides: Sides, batch: Batch): Promise<Difference | { same: number }> {
  const run = await sides.new(batch.inputs, limitFor(sides, batch.seconds));
  const suspects = mismatches(sides, batch, run);
  if (!run.failure && suspects.length === 0) return { same: batch.outputs.filter(Boolean).length };
  const lengthAt = (at: number) => batch.inputs[at]?.data.length ?? 0;
  const shortest = suspects.sort((a, b) => lengthAt(a) - lengthAt(b)).slice(0, SUSPECTS_TRIED);
  for (const at of shortest.length > 0 ? shortest : [await placeOfFailure(sides, batch, run)]) {
    const difference = await shownAlone(sides, batch, at);
    if (difference) return difference;
  }
  return shownInCompany(sides, batch, run);
}

/** The same difference, or another, on as small an input as a few seconds can find. */
export async function shrink(given: Sides, found: Difference, shape: Shape): Promise<Difference> {
  let spent = 0;
  const metered =
    (side: Side): Side =>
    async (inputs, seconds) => {
      const run = await side(inputs, Math.min(seconds, 1 + 3 * given.startUp));
      spent += run.seconds;
      return run;
    };
  const sides = { ...given, old: metered(given.old), new: metered(given.new) };
  let smallest: { batch: Batch; at: number } | undefined;
  for (let round = 0, { input } = found; round < SHRINK_ROUNDS && spent < SHRINK_SECONDS + 4 * given.startUp; round++) {
    const candidates = smallerThan(valueIn(input), shape)
      .map((value) => withValue(input, value, shape))
      .sort((a, b) => a.data.length - b.data.length)
      .slice(0, SHRINK_CANDIDATES);
    if (candidates.length === 0) break;
    const batch = batchOf(candidates, await sides.old(candidates, Infinity));
    if (batch.inputs.length === 0) break;
    const run = await sides.new(batch.inputs, Infinity);
    const at = mismatches(sides, batch, run)[0] ?? (run.failure ? await placeOfFailure(sides, batch, run) : -1);
    const smaller = batch.inputs[at];
    if (!smaller) break;
    [input, smallest] = [smaller, { batch, at }];
  }
  // Shrinking is done in haste, so its result has to pass the same test as the first find.
  return (smallest && (await shownAlone(given, smallest.batch, smallest.at))) ?? found;
}
