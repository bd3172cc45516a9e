import { cpus } from "node:os";
import { diagnose, error } from "../../core/diagnostic.js";
import { digest } from "../../core/digest.js";
import { Fault } from "../../core/fault.js";
import { meanOf } from "../../core/mean.js";
import { command, say } from "../../core/message.js";
import { timestamp } from "../../core/timestamp.js";
import { duration, oneLine } from "../../core/wording.js";
import { showNumber } from "../../formats/number.js";
import type { BaselineRecord, Samples } from "../../plan/record.js";
import { sealed } from "../../plan/sealed-block.js";
import { heldOutAddress } from "../../plan/verifiables.js";
import { hostId } from "../../store/process-id.js";
import { likelyObjectives } from "../addresses/likely-objectives.js";
import { proveComparison } from "../comparison/prove.js";
import { harnessFiles } from "../inputs/harness-digest.js";
import { languageOf } from "../inputs/languages.js";
import { dataDigests, inputsOf } from "../inputs/scorer-setup.js";
import { emptiedOutcome, emptyCode } from "../probes/emptied.js";
import { requirePassed } from "../run/likely-cause.js";
import { comparable, isBuiltIn, type Score, SECONDS, shapeOf, valueAt } from "../run/score.js";
import type { ScoringWorkspace } from "../run/scoring-workspace.js";
import { paceOf, timesOf } from "../stats/pace.js";
import { WhatRan } from "./what-ran.js";

export const [FEWEST_REPEATS, MOST_REPEATS] = [3, 500];
/** Noisy scores are repeated while any of these has room left, and never for more than a fortieth of the night. */
const ADAPTIVE = [
  { repeats: 10, seconds: 8 },
  { repeats: 5, seconds: 60 },
] as const;
const OTHER_ADDRESSES = 50;
/** Keeps the record far below the plan's size limit when there are many repeats. */
const OTHER_VALUES = 1000;

export interface BaselineRequest {
  objective: string;
  /** Every checked address, the objective's among them. */
  addresses: string[];
  /** Those that checks name only on the held-out scorer, as it prints them. */
  heldOutAddresses?: string[];
  /** The line of the check that has an address. */
  lineOf?(address: string): number | undefined;
  repeats?: number;
  /** The unit that the plan's limits on an address were written in, if that is known. */
  unitOf?(address: string): string | undefined;
}

/** A new record, and the frozen files that were read to make it. */
export interface Measurement {
  record: BaselineRecord;
  read: ReadonlySet<string>;
}

export function machine(): string {
  const cores = cpus();
  return `${process.platform} ${process.arch}, ${cores.length} x ${oneLine(cores[0]?.model ?? "CPU")}, host ${hostId()}`;
}

/** The base's repeats so far. An address stays only while each repeat gives it in the same form, and in a unit of the same kind. */
class Repeats {
  readonly samples = new Map<string, Samples>();
  readonly seconds: number[] = [];

  constructor(
    readonly scoring: ScoringWorkspace,
    readonly request: BaselineRequest,
    readonly ran: WhatRan,
    readonly heldOut = false,
  ) {}

  get #affordable(): number {
    const most = (this.scoring.scorerSetup.settings.budget_hours * 3600) / 40;
    const within = (seconds: number) => Math.ceil(Math.min(seconds, Math.max(1, most)) / meanOf(this.seconds));
    return Math.max(...ADAPTIVE.map(({ repeats, seconds }) => Math.min(repeats, within(seconds))));
  }

  get differ(): boolean {
    return this.request.addresses.some((address) => new Set(this.samples.get(address)?.values).size > 1);
  }

  get canAffordMore(): boolean {
    return this.seconds.length < this.#affordable;
  }

  async add(): Promise<void> {
    const score = await (this.seconds.length > 0 ? this.#score() : this.#firstScore());
    const { check, onProgress } = this.scoring.options;
    await requirePassed(this.scoring, score, this.heldOut ? "`holdout` command" : "scorer");
    // Where the base itself has another name at a position each time, as in a ranking, the position is what counts.
    for (const [address, samples] of this.samples)
      if (samples.form === "json" && samples.of !== score.readings.get(address)?.of) delete samples.of;
    for (const address of this.request.addresses) {
      const value = valueAt(score, address, this.samples.get(address));
      if (typeof value === "number") continue;
      const fix = this.heldOut
        ? "The `holdout` command has to print each address that the checks name. Make it do so, and commit."
        : say`Use an address that ${command("score")} lists; or make the scorer print this one, once and the same way each time, and commit.`;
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
    onProgress?.(...this.#progress(values.get(this.request.objective) ?? 0));
  }

  #score(): Promise<Score> {
    return this.scoring.score(undefined, { heldOut: this.heldOut });
  }

  /** It is watched. That slows Node and Python a little as they end, so a quick time is taken again. */
  async #firstScore(): Promise<Score> {
    const score = await this.ran.score(this.heldOut);
    const { objective } = this.request;
    const { settings, editableFiles } = this.scoring.scorerSetup;
    const form = score.readings.get(objective)?.form ?? "";
    const timesProcesses = objective === SECONDS || /^(time|hyperfine)/.test(form);
    const isQuick = !paceOf(timesOf(settings, { seconds: [score.run.seconds] })).isSlow;
    return timesProcesses && isQuick && !score.failure && editableFiles.some(languageOf) ? this.#score() : score;
  }

  #choose(first: Score): void {
    const { addresses, repeats = ADAPTIVE[0].repeats } = this.request;
    const unchecked = likelyObjectives(first.readings)
      .map(({ address }) => address)
      .filter((address) => !addresses.includes(address));
    const others = unchecked.filter((address) => !isBuiltIn(address));
    const room = Math.min(OTHER_ADDRESSES, Math.floor(OTHER_VALUES / repeats));
    for (const address of [...addresses, ...others.slice(0, room), ...unchecked.filter(isBuiltIn)]) {
      const reading = first.readings.get(address);
      if (reading) this.samples.set(address, { ...shapeOf(reading, this.request.unitOf?.(address)), values: [] });
    }
  }

  #progress(value: number): [message: string, share: number] {
    const [done, each] = [this.seconds.length, meanOf(this.seconds)];
    const planned = Math.max(
      done,
      this.request.repeats ?? Math.max(FEWEST_REPEATS, this.differ ? this.#affordable : 0),
    );
    const left = duration((planned - done + 1) * each);
    // One repeat cannot show noise, which would call for more.
    const isOpen = done === 1 && this.request.repeats === undefined;
    const message = `Repeat ${done} of ${planned}${isOpen ? " or more" : ""}: ${this.request.objective} = ${showNumber(value)}. About ${left} to go.`;
    return [message, done / (planned + 1)];
  }
}

async function measureHeldOut(
  scoring: ScoringWorkspace,
  { request, ran, samples: visible }: Repeats,
): Promise<Record<string, Samples>> {
  scoring.options.onProgress?.("Scoring the base on the held-out data.");
  const addresses = [...new Set([...request.addresses, ...(request.heldOutAddresses ?? [])])];
  // A control's limit holds on both scorers, so both have to be in one unit.
  const unitOf = (address: string) =>
    request.heldOutAddresses?.includes(address)
      ? request.unitOf?.(heldOutAddress(address))
      : visible.get(address)?.unit;
  const repeats = new Repeats(scoring, { ...request, addresses, unitOf, repeats: FEWEST_REPEATS }, ran, true);
  while (repeats.seconds.length < FEWEST_REPEATS) await repeats.add();
  return Object.fromEntries([...repeats.samples].map(([address, samples]) => [heldOutAddress(address), samples]));
}

/** How long the plan's test takes on the base, where it has to pass. Undefined when there is none. */
async function testBase(ran: WhatRan): Promise<number | undefined> {
  const { scorerSetup, options } = ran.scoring;
  if (!scorerSetup.settings.test) return undefined;
  options.onProgress?.(`Running the test on the base: ${scorerSetup.settings.test}`);
  return Number((await ran.test()).run.seconds.toFixed(2));
}

async function runEmptied(scoring: ScoringWorkspace, test = false): Promise<Score> {
  await scoring.reset();
  await emptyCode(scoring);
  return scoring.run({ test });
}

/** Scores the base several times, and once with its editable files emptied. */
export async function measureBaseline(scoring: ScoringWorkspace, request: BaselineRequest): Promise<Measurement> {
  const { scorerSetup, options } = scoring;
  const ran = new WhatRan(scoring);
  const repeats = new Repeats(scoring, request, ran);
  const adaptive = request.repeats === undefined;
  const testSeconds = await testBase(ran);
  const compared = scorerSetup.settings.compare ? await proveComparison(scoring) : undefined;
  if (compared) await ran.compare();
  options.onProgress?.(`Scoring the base, ${scorerSetup.repository.commit.slice(0, 7)}, in a private workspace.`);
  while (repeats.seconds.length < (request.repeats ?? FEWEST_REPEATS)) await repeats.add();
  while (adaptive && repeats.differ && repeats.canAffordMore) await repeats.add();

  options.onProgress?.("Scoring once more with the editable files emptied.");
  const emptied = await runEmptied(scoring);
  const emptiedTest = testSeconds === undefined ? undefined : await runEmptied(scoring, true);
  const values = repeats.samples.get(request.objective)?.values ?? [];
  const other = valueAt(emptied, request.objective, repeats.samples.get(request.objective));
  if (adaptive && !emptied.failure && typeof other === "number" && new Set(values).size === 1 && other !== values[0]) {
    // Equal repeats may be a coarse timer, and then the emptied run's other score proves nothing.
    do await repeats.add();
    while (repeats.canAffordMore);
  }

  const samples = Object.fromEntries(repeats.samples);
  const heldOut = scorerSetup.settings.holdout ? await measureHeldOut(scoring, repeats) : {};
  const record: BaselineRecord = sealed({
    version: 1,
    measured: timestamp(),
    commit: scorerSetup.repository.commit,
    machine: machine(),
    seconds: repeats.seconds,
    testSeconds,
    samples: { ...samples, ...heldOut },
    emptied: {
      ...emptiedOutcome(emptied, samples, request.objective),
      testPassed: emptiedTest && !emptiedTest.failure,
    },
    compared,
    ran: await ran.record(request.objective),
    harness: digest((await harnessFiles(scorerSetup)).inside),
    inputs: inputsOf(scorerSetup),
    data: dataDigests(scorerSetup),
  });
  return { record, read: ran.read };
}
