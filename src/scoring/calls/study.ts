import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fault } from "../../core/fault.js";
import { count, some } from "../../core/wording.js";
import { howItEnded } from "../../exec/runner.js";
import { failingLines } from "../../formats/failing-lines.js";
import { Dice } from "../comparison/dice.js";
import type { Json } from "../comparison/input.js";
import { runInputs } from "../comparison/run-inputs.js";
import type { ScoringWorkspace } from "../run/scoring-workspace.js";
import { type KeptCall, keepCalls, tally, type Unstored } from "./keep-calls.js";
import { functionCommand, type NamedFunction } from "./named-function.js";
import { recordCalls } from "./record.js";
import { dataArguments, newSimilarCall, type Way } from "./similar.js";
import type { FunctionScore, Profile } from "./time-function.js";
import { CALLS_FILE, TIMING_FILE, type Timing, timingText } from "./timing.js";

const [FEWEST_ROUNDS, MOST_ROUNDS] = [5, 7];
/** The share by which a whole score should vary at most. */
const NOISE = 0.025;
const [ROUND_MILLISECONDS, LONGEST_ROUND] = [60, 1000];
const [MOST_TIMED, MOST_TIMED_BYTES] = [10_000, 3_000_000];
/** The kept calls are made for every attempt, several times, so together they may take only this long. */
const KEPT_SECONDS = 1;
const SHARES = [0.15, 0];
const TRIES = 4;

/** What recording and trying a function showed. */
export interface Study {
  calls: string[];
  different: number;
  unstored: Unstored;
  timing: Timing;
  score: FunctionScore;
  files: Profile["files"];
  /** How the recorded command ended, if it failed. */
  cutShort?: string;
}

const refuse = (message: string, fix: string) => fault("function", message, fix);
const OTHER_CALLS =
  'Give a command that calls it with plain data, as in `--calls "python3 tools/convert.py big.csv"`. It runs in a clone of only what is committed.';

export const describeUnstored = (unstored: Unstored): string =>
  some([...unstored].sort((a, b) => b[1] - a[1]).map(([why, calls]) => `${calls} with ${why}`));

/** How a call ended, without its values. A varied call that ends otherwise has probably become nonsense. */
const endingOf = (line = "") =>
  [...line.matchAll(/"(raises|rejects)":"\w+"|"(returns|awaits)":(null|\{"undefined)?/g)]
    .map(([ending]) => ending)
    .join();

class Studying {
  constructor(
    readonly scoring: ScoringWorkspace,
    readonly subject: NamedFunction,
  ) {}

  run(lines: readonly string[], seconds = 120) {
    return runInputs(
      this.scoring,
      lines.map((data) => ({ data })),
      { seconds, seed: 1 },
    );
  }

  /** The calls that can be made again and compared, with how each ends. */
  async replay(kept: readonly KeptCall[], unstored: Unstored, startUp: number) {
    const run = await this.run(kept.map(({ line }) => line));
    if (run.failure) throw refuse(`When the recorded calls were made again, the process ${run.failure}.`, OTHER_CALLS);
    const usable = kept.flatMap((call, at) => {
      const { text = "{}" } = run.outputs[at] ?? {};
      const why = JSON.parse(text)["cannot be compared"];
      if (why)
        tally(unstored, why.startsWith("an argument") ? why : `a result that cannot be compared (${why})`, call.weight);
      return why ? [] : { ...call, ending: endingOf(text) };
    });
    const seconds = Math.max(0.01, run.seconds - startUp);
    const quick = usable.slice(0, Math.max(1, Math.floor((usable.length * KEPT_SECONDS) / seconds)));
    return {
      calls: quick.sort((a, b) => a.line.length - b.line.length),
      seconds: Math.min(seconds, KEPT_SECONDS) + startUp,
    };
  }

  /** For each call, the widest way to vary it after which it still ends as it did. */
  async mixOf(calls: readonly (KeptCall & { ending: string })[], seconds: number): Promise<Timing["mix"]> {
    const values = calls.map(({ line }) => JSON.parse(line) as Json);
    const places = dataArguments(values);
    const all = calls.map(({ weight, ending }, at) => ({ line: at + 1, weight, ending, vary: places[at] ?? [] }));
    const sound = all.filter(({ ending }) => !/raises|rejects/.test(ending.split(",").at(-1) ?? ""));
    const wanted = sound.length > 0 ? sound : all;
    const [dice, ways] = [new Dice(1), new Map<number, Way>()];
    for (const share of SHARES) {
      const open = wanted.filter(({ line }) => !ways.has(line));
      const seen = new Set(calls.map(({ line }) => line));
      const tries = open.flatMap((part) =>
        Array.from({ length: TRIES }, () =>
          newSimilarCall(values[part.line - 1] ?? null, { ...part, share }, dice, seen),
        ).flatMap((call) => (call ? { part, call } : [])),
      );
      const { outputs } =
        tries.length > 0
          ? await this.run(
              tries.map(({ call }) => call),
              5 + 4 * TRIES * seconds,
            )
          : { outputs: [] };
      for (const part of open) {
        const alike = tries.filter((tried, at) => tried.part === part && endingOf(outputs[at]?.text) === part.ending);
        if (alike.length >= (share > 0 ? TRIES : TRIES - 1)) ways.set(part.line, { vary: part.vary, share });
      }
    }
    const timed = ways.size > 0 ? wanted.filter(({ line }) => ways.has(line)) : wanted;
    return timed.map(({ line, weight, vary }) => ({ line, weight, vary, share: ways.get(line)?.share ?? 0 }));
  }

  async score<Data = FunctionScore>(calls: readonly string[], timing: Timing, ...flags: string[]): Promise<Data> {
    const folder = this.scoring.workspace.scratch();
    writeFileSync(join(folder, CALLS_FILE), calls.join("\n"));
    writeFileSync(join(folder, TIMING_FILE), timingText(timing));
    const command = functionCommand("score", this.subject, join(folder, TIMING_FILE), "--json", ...flags);
    const { run, failure } = await this.scoring.run({ command, seconds: 120 });
    if (failure)
      throw refuse(`On calls like the recorded ones, the scorer ${failure}. ${failingLines(run)}`, OTHER_CALLS);
    return JSON.parse(run.stdout).data;
  }

  /** Enough calls for a round that is steady, and of which loading is a small part. */
  async calibrate(calls: readonly string[], mix: Timing["mix"]): Promise<Pick<Study, "timing" | "score">> {
    const sum = (of: (part: (typeof mix)[number]) => number) => mix.reduce((total, part) => total + of(part), 0);
    const bytes = sum(({ line, weight }) => weight * (calls[line - 1]?.length ?? 0)) / sum(({ weight }) => weight);
    const most = Math.max(mix.length, Math.min(MOST_TIMED, Math.floor(MOST_TIMED_BYTES / bytes)));
    let timing: Timing = { format: 1, rounds: 2, calls: mix.length, mix };
    for (let tries = 1; ; tries++) {
      const score = await this.score(calls, timing);
      const wanted = Math.min(LONGEST_ROUND, Math.max(ROUND_MILLISECONDS, 3 * score.loadMilliseconds));
      const enough = Math.min(most, Math.ceil((timing.calls * wanted) / (score.milliseconds - score.loadMilliseconds)));
      const showsOnClock = timing.showsOnClock || score.sawLazy || undefined;
      if (tries === 4 || (enough < 1.4 * timing.calls && showsOnClock === timing.showsOnClock)) break;
      timing = { ...timing, calls: Math.max(timing.calls, enough), showsOnClock };
    }
    const score = await this.score(calls, { ...timing, rounds: 10 });
    const rounds = Math.min(MOST_ROUNDS, Math.max(FEWEST_ROUNDS, Math.ceil((score.roundNoise / NOISE) ** 2)));
    return { timing: { ...timing, rounds, yardstick: score.yardstick }, score };
  }
}

/** Records what reaches a function while a command runs on the base, and works out how to time it. */
export async function studyFunction(
  scoring: ScoringWorkspace,
  subject: NamedFunction,
  command: string,
): Promise<Study> {
  const { file, name } = subject;
  const { onProgress } = scoring.options;
  const studying = new Studying(scoring, subject);
  await scoring.reset();
  const loading = await studying.run([]);
  if (loading.failure)
    throw refuse(
      `\`${name}\` could not be loaded from \`${file}\`: the process ${loading.failure}.`,
      "Name a function that the file exports. The file has to load in a clone of only what is committed.",
    );

  onProgress?.(`Recording the calls of ${name}, in a private workspace: ${command}`);
  const { events, score: recording } = await recordCalls(scoring, [file], command, name);
  const { kept, unstored, different } = keepCalls(events, name, scoring.workspace);
  await scoring.reset();
  const replayed = kept.length > 0 ? await studying.replay(kept, unstored, loading.seconds) : undefined;
  const cutShort = recording.failure && `${howItEnded(recording.run)}. ${failingLines(recording.run)}`;
  if (!replayed?.calls.length) {
    const ended = cutShort ? ` It ${cutShort}` : "";
    const why =
      unstored.size > 0
        ? `No call of \`${name}\` could be kept: ${describeUnstored(unstored)}.`
        : `Nothing called \`${name}\` while \`${command}\` ran.${ended}`;
    throw refuse(why, OTHER_CALLS);
  }

  onProgress?.(`Finding how to time ${count(replayed.calls.length, "call")}.`);
  const calls = replayed.calls.map(({ line }) => line);
  const mix = await studying.mixOf(replayed.calls, replayed.seconds);
  const { timing, score } = await studying.calibrate(calls, mix);
  const { files } = await studying.score<Profile>(calls, timing, "--profile");
  return { calls, different, unstored, timing, score, files, cutShort };
}
