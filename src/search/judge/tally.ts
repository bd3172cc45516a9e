import { count } from "../../core/wording.js";
import { gain } from "../../plan/objective.js";
import { isRate } from "../../scoring/addresses/duration.js";
import { medianOf, roundingStep } from "../../scoring/stats/noise.js";
import { type Noise, noiseOf, scaled } from "../../scoring/stats/sensitivity.js";
import { medianInterval } from "../../scoring/stats/sign-test.js";
import type { History, Node } from "../ledger/history.js";
import { showAgainst } from "../ledger/notation.js";
import type { Pair } from "../verdict.js";
import { carriedOver, type WholePair } from "./pairs.js";

const RECENT_RUNS = 100;

/** The latest runs of each parent, oldest first. */
function parentsRuns({ attempts }: History): Map<number, number[]> {
  const series = new Map<number, number[]>();
  let room = RECENT_RUNS;
  for (const { parent, pairs = [] } of attempts.slice(-40).toReversed()) {
    const runs = pairs.slice(0, Math.max(0, room)).map(([, , theirs]) => theirs);
    series.set(parent, [...runs, ...(series.get(parent) ?? [])]);
    room -= runs.length;
  }
  return new Map([...series].toReversed());
}

/** The pairs of runs of one commit and its rival so far, and what they show. */
export class Tally {
  readonly pairs: Pair[] = [];
  readonly runs: WholePair[] = [];
  readonly #earlier: Map<number, number[]>;
  readonly isRelative: boolean;

  constructor(
    readonly history: History,
    readonly rival: Node,
  ) {
    this.#earlier = parentsRuns(history);
    this.isRelative = history.start.samples.every((sample) => sample > 0);
  }

  add(pair: WholePair): void {
    const { seed, mine, theirs } = pair;
    const { address } = this.history.start.objective;
    this.runs.push(pair);
    this.pairs.push([seed, mine[address] ?? Number.NaN, theirs[address] ?? Number.NaN]);
  }

  side(side: "mine" | "theirs"): number[] {
    return this.pairs.map((pair) => pair[side === "mine" ? 1 : 2]);
  }

  /** How far one score is ahead of another, in the noise's terms. */
  lead(a: number, b: number): number {
    return scaled(gain(this.history.start.objective.direction, a, b), a, b, this.isRelative);
  }

  /** A difference from the rival's score, in the noise's terms. */
  sized(difference: number): number {
    return scaled(difference, this.rival.score, this.rival.score, this.isRelative);
  }

  get gains(): number[] {
    return this.pairs.map(([, mine, theirs]) => this.lead(mine, theirs));
  }

  /** From the base's repeats, the runs of each parent since, and these pairs. */
  get noise(): Noise {
    const { samples } = this.history.start;
    const others = [...this.#earlier].flatMap(([n, runs]) => (n === this.rival.n ? [] : [runs]));
    const theirs = [...(this.#earlier.get(this.rival.n) ?? []), ...this.side("theirs")];
    // Equal repeats say nothing of noise that showed only later.
    const byDay = new Set(samples).size > 1 ? [samples] : [];
    return noiseOf([...byDay, ...others, theirs, this.side("mine")], this.isRelative);
  }

  /** What each pair's score would have been on the machine that gave the rival its own. */
  get carried(): number[] {
    const { address, direction } = this.history.start.objective;
    const { score } = this.rival;
    // A share, such as an accuracy, does not move with the machine. Luck in the rival must not lift it past all it gave.
    const isShare = direction === "max" && [score, ...this.#at(address).flat()].every((v) => v >= 0 && v <= 1);
    const ceiling = isShare ? Math.max(...this.side("mine")) : Number.POSITIVE_INFINITY;
    return carriedOver(this.#at(address), score).map((value) => Math.min(value, ceiling));
  }

  get score(): number {
    return medianOf(this.carried);
  }

  /** Where the score lies, with 95% confidence. A time is known only to within the step that the scorer rounds it to. */
  get interval(): [low: number, high: number] | undefined {
    const [low, high] = medianInterval(this.carried) ?? [];
    if (low === undefined || high === undefined) return undefined;
    const { start, terms } = this.history;
    const values = [...start.samples, ...this.side("mine"), ...this.side("theirs")];
    const isRounded = terms.limits?.isTime || isRate(start.objective) || !values.every(Number.isInteger);
    const half = isRounded ? roundingStep(values) / 2 : 0;
    const [mine, theirs] = [medianOf(this.side("mine")), medianOf(this.side("theirs"))];
    const widest = (sign: number) =>
      carriedOver([[mine + sign * half, theirs - sign * half]], this.rival.score)[0] ?? 0;
    return half > 0 ? [Math.min(low, widest(-1), widest(1)), Math.max(high, widest(-1), widest(1))] : [low, high];
  }

  get figures(): string {
    const over = count(this.pairs.length, "fresh pair");
    return `${showAgainst(this.history, this.score, this.rival.score)}, over ${over} of runs`;
  }

  get found() {
    const readings = Object.keys(this.runs[0]?.mine ?? {}).map((name) => [name, this.#estimate(name)] as const);
    return { kind: "scored" as const, score: this.score, readings: Object.fromEntries(readings), pairs: this.pairs };
  }

  #at(name: string) {
    return this.runs.map(({ mine, theirs }) => [mine[name] ?? Number.NaN, theirs[name] ?? Number.NaN] as const);
  }

  #estimate(name: string): number {
    const { start, terms } = this.history;
    if (name === start.objective.address) return this.score;
    const known = this.rival.readings?.[name];
    // A control is held against its limit as it was measured. The rest are compared with numbers from another time.
    const isControl = terms.conditions.every((condition) => condition.control || condition.address !== name);
    const runs = this.#at(name);
    return medianOf(known === undefined || isControl ? runs.map(([mine]) => mine) : carriedOver(runs, known));
  }
}
