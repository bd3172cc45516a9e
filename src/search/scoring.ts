import { Bench, type BenchOptions } from "../measure/bench.js";
import type { Harness } from "../measure/harness.js";
import { type Expectations, type Measured, measured } from "../measure/measured.js";
import { changesIn } from "../system/snapshot.js";
import { isWithin, type Matcher } from "../text/paths.js";

export type TimedMeasure = (commit: string, seconds?: number) => Promise<Measured>;

/** A workspace in which only the scorer runs, on one commit at a time. */
export class Scoring {
  #bench?: Promise<Bench>;
  #queue: Promise<unknown> = Promise.resolve();
  #writes?: Promise<Matcher>;

  constructor(
    readonly harness: Harness,
    readonly expected: Expectations,
    readonly options: BenchOptions,
  ) {}

  /** Lends the scorer, and lets nobody else use it meanwhile. */
  use<T>(work: (measure: TimedMeasure) => Promise<T>): Promise<T> {
    return this.#inTurn((bench) =>
      work(async (commit, seconds) => measured(await bench.score(commit, seconds), this.expected)),
    );
  }

  /**
   * Matches what the scorer itself writes, which a worker leaves behind by merely running it.
   * It is learnt from the base alone, so an attempt cannot widen it. Numbers in a name may differ, as times do.
   */
  writes(): Promise<Matcher> {
    this.#writes ??= this.#inTurn(async (bench) => {
      await bench.score();
      const shape = (path: string) => path.replace(/\d+/g, "0").replace(/\/$/, "");
      const written = await changesIn(bench.workspace, "normal");
      return (path) =>
        written.some((change) => (change.added ? isWithin(shape(path), shape(change.path)) : path === change.path));
    });
    return this.#writes;
  }

  /** Removes the workspace once it is free. A later use makes a new one. */
  close(): Promise<unknown> {
    this.#queue = this.#queue.then(async () => {
      await (await this.#bench?.catch(() => undefined))?.close();
      this.#bench = undefined;
    });
    return this.#queue;
  }

  #inTurn<T>(work: (bench: Bench) => Promise<T>): Promise<T> {
    const turn = this.#queue.then(async () => {
      this.#bench ??= Bench.open(this.harness, this.options);
      return work(await this.#bench);
    });
    this.#queue = turn.catch(() => {});
    return turn;
  }
}
