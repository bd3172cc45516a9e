import type { Form, Input } from "./input.js";
import type { InputSource } from "./inputs.js";
import type { Output } from "./same-output.js";
import type { Batch, Run, Side } from "./side.js";
import type { Reach } from "./variation.js";

/** How many inputs an attempt is given, and for how many seconds the old code is run on them. */
export const EFFORT: Record<Form, { inputs: number; seconds: number }> = {
  lines: { inputs: 5000, seconds: 2.5 },
  files: { inputs: 500, seconds: 5 },
  seeds: { inputs: 3, seconds: 5 },
};

/** Each kind has time of its own, so that one on which the code hangs does not crowd out the others. */
const SHARES: [Reach, inputs: number, seconds: number][] = [
  ["long", 0.02, 0.2],
  ["large", 0.08, 0.2],
  ["usual", 1, 0.6],
];
const [FIRST_BATCH, MOST_IN_A_BATCH, BATCH_CHARACTERS] = [200, 5000, 1_000_000];
/** New code need not run out of stack or memory where the old does. And a result that is not known proves nothing. */
const UNUSABLE =
  /RecursionError|Maximum call stack|MemoryError|out of memory|Invalid (string|array) length|^\{"cannot be compared"/;

/** A shell reports death by signal n as 128 + n. */
const wasKilled = (code = 0) => code > 128 && code < 160;
const isUsable = ({ text, code }: Output) => !wasKilled(code) && !(text.length < 1000 && UNUSABLE.test(text));

export const batchOf = (inputs: readonly Input[], { outputs, seconds }: Run): Batch => ({
  inputs: inputs.slice(0, outputs.length),
  outputs: outputs.map((output) => (isUsable(output) ? output : undefined)),
  seconds,
});

/** The parts of a failed run that are worth running again. The input at which it stopped is tried by itself. */
function partsAfter(inputs: readonly Input[], { outputs, reached }: Run): Input[][] {
  if (inputs.length === 1) return [];
  const half = inputs.length >> 1;
  const cuts = reached === undefined ? [0, half] : [outputs.length, reached, reached + 1];
  return cuts.map((from, at) => inputs.slice(from, cuts[at + 1])).filter(({ length }) => length > 0);
}

/** Has the old code answer drawn inputs, in as few runs as it can. An input on which it hangs or crashes is left out. */
export class Answers {
  readonly batches: Batch[] = [];
  /** How many inputs were drawn. */
  drawn = 0;
  /** The first run that printed another number of lines than it had inputs. */
  miscounted?: Run;
  /** The seconds that a run takes with no input, and for each input, as far as they are known. */
  #startUp: number;
  #each: number;

  constructor(
    readonly side: Side,
    /** The answers to the samples, which show how quick the code is. */
    readonly first: Batch,
  ) {
    this.batches.push(first);
    this.#startUp = first.seconds;
    this.#each = first.seconds / Math.max(1, first.inputs.length);
  }

  async gather(source: InputSource, effort: { inputs: number; seconds: number }): Promise<void> {
    const allowed = effort.seconds + 2 * this.first.seconds;
    const extremes: Batch[] = [];
    for (const [reach, inputs, seconds] of SHARES) {
      const answered = [...this.batches, ...extremes].reduce((sum, batch) => sum + batch.inputs.length, 0);
      const wanted = reach === "usual" ? effort.inputs - answered : Math.round(effort.inputs * inputs);
      await this.#answer(
        () => source.draw(reach),
        wanted,
        allowed * seconds,
        reach === "usual" ? this.batches : extremes,
      );
    }
    // A slip is easier to read on an ordinary input, so those are compared first.
    this.batches.push(...extremes);
  }

  /** Answers these inputs too, and puts them ahead of all others. */
  async addFirst(inputs: readonly Input[], seconds: number): Promise<void> {
    const left = [...inputs];
    const added: Batch[] = [];
    await this.#answer(() => left.shift(), inputs.length, seconds + inputs.length * this.#each, added);
    this.batches.unshift(...added);
  }

  async #answer(draw: () => Input | undefined, wanted: number, seconds: number, into: Batch[]): Promise<void> {
    const queue: Input[][] = [];
    let [left, timeLeft, most, each] = [wanted, seconds, FIRST_BATCH, this.#each];
    while (timeLeft > 0) {
      const fresh = queue.length > 0 ? [] : take(draw, Math.min(left, most, Math.ceil(timeLeft / each)));
      left -= fresh.length;
      this.drawn += fresh.length;
      const inputs = queue.shift() ?? fresh;
      if (inputs.length === 0) return;
      const run = await this.side(inputs, 1 + 3 * this.#startUp + Math.min(timeLeft, 4 * each * inputs.length));
      timeLeft -= run.seconds;
      if (run.outputs.length > 0) into.push(batchOf(inputs, run));
      if (run.isMiscounted) this.miscounted ??= run;
      if (run.failure) {
        queue.push(...partsAfter(inputs, run));
        continue;
      }
      this.#startUp = Math.min(this.#startUp, run.seconds);
      each = run.seconds / inputs.length;
      this.#each = Math.min(this.#each, each);
      most = MOST_IN_A_BATCH;
    }
  }
}

function take(draw: () => Input | undefined, most: number): Input[] {
  const inputs: Input[] = [];
  for (let size = 0; inputs.length < most && size < BATCH_CHARACTERS; ) {
    const input = draw();
    if (!input) break;
    size += input.data.length;
    inputs.push(input);
  }
  return inputs;
}
