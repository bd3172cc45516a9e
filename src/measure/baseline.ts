import { cpus } from "node:os";
import { type BaselineRecord, type Samples, sealed } from "../plan/record.js";
import { hostId } from "../system/owner.js";
import { diagnose, error } from "../text/diagnostic.js";
import { Fault } from "../text/fault.js";
import { showNumber } from "../text/number.js";
import { duration, oneLine, timestamp } from "../text/printable.js";
import type { Bench } from "./bench.js";
import { dataDigests, inputsOf } from "./harness.js";
import { explainFailure } from "./likely-cause.js";
import { meanOf } from "./noise.js";
import { comparable, isBuiltIn, type Score, SECONDS, valueAt } from "./score.js";

export const [FEWEST_REPEATS, MOST_REPEATS] = [3, 500];
const [ADAPTIVE_REPEATS, ADAPTIVE_SECONDS] = [10, 60];
const OTHER_ADDRESSES = 50;
/** Keeps the record far below the plan's size limit when there are many repeats. */
const OTHER_VALUES = 1000;

export interface BaselineRequest {
  objective: string;
  /** Every checked address, the objective's among them. */
  addresses: string[];
  /** The line of the check that has an address. */
  lineOf?(address: string): number | undefined;
  repeats?: number;
}

export function machine(): string {
  const cores = cpus();
  return `${process.platform} ${process.arch}, ${cores.length} x ${oneLine(cores[0]?.model ?? "CPU")}, host ${hostId()}`;
}

/** The base's repeats so far. An address stays only while each repeat gives it in the same form and unit. */
class Repeats {
  readonly samples = new Map<string, Samples>();
  readonly seconds: number[] = [];

  constructor(
    readonly bench: Bench,
    readonly request: BaselineRequest,
  ) {}

  get spent(): number {
    return this.seconds.reduce((sum, seconds) => sum + seconds, 0);
  }

  get differ(): boolean {
    return this.request.addresses.some((address) => new Set(this.samples.get(address)?.values).size > 1);
  }

  get canAffordMore(): boolean {
    return this.seconds.length < ADAPTIVE_REPEATS && this.spent < ADAPTIVE_SECONDS;
  }

  async add(): Promise<void> {
    const score = await this.bench.score();
    const { check, onProgress } = this.bench.options;
    if (score.failure) throw new Fault([diagnose(check, await explainFailure(this.bench, score))]);
    for (const address of this.request.addresses) {
      const value = valueAt(score, address, this.samples.get(address));
      if (typeof value === "number") continue;
      const fix =
        "Use an address that `holdshort score` lists; or make the scorer print this one, once and the same way each time, and commit.";
      throw new Fault([diagnose(check, error(value.unknown, fix, { line: this.request.lineOf?.(address) }))]);
    }
    if (this.seconds.length === 0) this.#choose(score);
    const values = new Map(Object.entries(comparable(score, Object.fromEntries(this.samples))));
    for (const [address, samples] of this.samples) {
      const value = values.get(address);
      if (value === undefined) this.samples.delete(address);
      else samples.values.push(value);
    }
    this.seconds.push(values.get(SECONDS) ?? score.run.seconds);
    onProgress?.(this.#progress(values.get(this.request.objective) ?? 0));
  }

  #choose(first: Score): void {
    const { addresses, repeats = ADAPTIVE_REPEATS } = this.request;
    const unchecked = [...first.readings.keys()].filter((address) => !addresses.includes(address));
    const others = unchecked.filter((address) => !isBuiltIn(address));
    const room = Math.min(OTHER_ADDRESSES, Math.floor(OTHER_VALUES / repeats));
    for (const address of [...addresses, ...others.slice(0, room), ...unchecked.filter(isBuiltIn)]) {
      const reading = first.readings.get(address);
      if (reading)
        this.samples.set(address, { form: reading.form, ...(reading.unit && { unit: reading.unit }), values: [] });
    }
  }

  #progress(value: number): string {
    const [done, each] = [this.seconds.length, meanOf(this.seconds)];
    const affordable = Math.min(ADAPTIVE_REPEATS, Math.ceil(ADAPTIVE_SECONDS / each));
    const planned = Math.max(done, this.request.repeats ?? Math.max(FEWEST_REPEATS, this.differ ? affordable : 0));
    const left = duration((planned - done + 1) * each);
    return `Repeat ${done} of ${planned}: ${this.request.objective} = ${showNumber(value)}. About ${left} to go.`;
  }
}

/** Scores the base several times, and once with its editable files emptied. */
export async function measureBaseline(bench: Bench, request: BaselineRequest): Promise<BaselineRecord> {
  const { harness, options } = bench;
  const repeats = new Repeats(bench, request);
  const adaptive = request.repeats === undefined;
  options.onProgress?.(`Scoring the base, ${harness.repository.commit.slice(0, 7)}, in a private workspace.`);
  while (repeats.seconds.length < (request.repeats ?? FEWEST_REPEATS)) await repeats.add();
  while (adaptive && repeats.differ && repeats.canAffordMore) await repeats.add();

  options.onProgress?.("Scoring once more with the editable files emptied.");
  const emptied = await bench.scoreEmptied();
  const values = repeats.samples.get(request.objective)?.values ?? [];
  const other = valueAt(emptied, request.objective, repeats.samples.get(request.objective));
  if (adaptive && !emptied.failure && typeof other === "number" && new Set(values).size === 1 && other !== values[0]) {
    // Equal repeats may be a coarse timer, and then the emptied run's other score proves nothing.
    do await repeats.add();
    while (repeats.canAffordMore);
  }

  const samples = Object.fromEntries(repeats.samples);
  const printed = emptied.failure ? undefined : emptied.readings.get(request.objective);
  const otherUnit =
    printed && printed.unit !== samples[request.objective]?.unit
      ? `${printed.value} ${printed.unit ?? ""}`.trim()
      : undefined;
  return sealed({
    version: 1,
    measured: timestamp(),
    commit: harness.repository.commit,
    machine: machine(),
    seconds: repeats.seconds,
    samples,
    emptied: {
      passed: !emptied.failure,
      reason: emptied.failure,
      otherUnit,
      readings: emptied.failure ? {} : comparable(emptied, samples),
    },
    inputs: inputsOf(harness),
    data: dataDigests(harness),
  });
}
