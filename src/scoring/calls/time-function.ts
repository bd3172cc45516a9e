import { randomInt } from "node:crypto";
import { relative } from "node:path";
import { meanOf } from "../../core/mean.js";
import { stayOnProcessor } from "../../exec/program.js";
import { isSameOutput } from "../comparison/same-output.js";
import { medianOf, usualDeviation } from "../stats/noise.js";
import type { Ask, CallProcesses, Shown } from "./call-process.js";
import { tally } from "./keep-calls.js";
import { roundsOf, type Workload } from "./timing.js";
import { atDraftSpeed, fitYardstick, type Lap, withYardstick, type Yardstick } from "./yardstick.js";

/** A round is timed in this many parts, so that a stall spoils only one of them. */
const PARTS = 12;
const MOST_CHECKED = 6;
const PROFILE_ROWS = 6;

const sum = (values: readonly number[]) => values.reduce((total, value) => total + value, 0);

export interface FunctionScore {
  /** Loading the code and making one round's calls, and the first of those alone. */
  milliseconds: number;
  loadMilliseconds: number;
  /** As this run alone shows it, and the share by which a round's time then varies. */
  yardstick: Yardstick;
  roundNoise: number;
  peakMegabytes: number;
  /** How many timed results were not what another process gave for the same call. */
  inconsistent: number;
  /** How many calls a round had, and whether a result had a part that was still lazy when the clock stopped. */
  calls: number;
  sawLazy: boolean;
}

function middleMeanOf(values: readonly number[]): number {
  const cut = Math.floor((values.length + 1) / 5);
  return meanOf(values.toSorted((a, b) => a - b).slice(cut, values.length - cut));
}

async function timeRound(
  ask: Ask,
  timeYardstick: () => Promise<number>,
  calls: readonly string[],
  showsOnClock: boolean,
) {
  let after = await timeYardstick();
  const lap = async (work: () => Promise<unknown>): Promise<Lap> => {
    const started = performance.now();
    await work();
    const [time, before] = [performance.now() - started, after];
    after = await timeYardstick();
    return { time, before, after };
  };
  const laps = [await lap(() => ask("load"))];
  await ask("prepare");
  const [, busyBefore] = await ask("usage");
  const parts = Math.min(PARTS, calls.length);
  const edge = (part: number) => Math.ceil((calls.length * part) / parts);
  for (let part = 0; part < parts; part++)
    laps.push(await lap(() => ask("call", edge(part), edge(part + 1), showsOnClock)));
  const [peak, busy] = await ask("usage");
  const busyShare = (busy - busyBefore) / sum(laps.slice(1).map(({ time }) => time));
  // They are chosen only now, so the code had to get every one right.
  const places = new Set(
    Array.from({ length: Math.min(MOST_CHECKED, Math.ceil(calls.length / 10)) }, () => randomInt(calls.length)),
  );
  const checked = new Map<string, Shown>();
  for (const at of places) checked.set(calls[at] ?? "", await ask("show", at));
  return { laps, busyShare, peak, checked, calls: calls.length };
}

/** What the function does with each call, in a process of its own. */
export const answersOf = (
  processes: CallProcesses,
  calls: readonly string[],
  onLine?: (line: string) => void,
): Promise<string[]> =>
  processes.use(calls, async (ask) => {
    await ask("load");
    const answers = calls.map(async (_, at) => {
      const { line } = await ask("answer", at);
      onLine?.(line);
      return line;
    });
    return Promise.all(answers);
  });

/** Times the function on new calls. Each part counts with its mean over the rounds, less the quickest and the slowest. */
export async function timeFunction(processes: CallProcesses, workload: Workload, seed: number): Promise<FunctionScore> {
  stayOnProcessor();
  const nextRound = roundsOf(workload, seed);
  const rounds: Awaited<ReturnType<typeof timeRound>>[] = [];
  await withYardstick(async (timeYardstick) => {
    while (rounds.length < workload.rounds) {
      const calls = nextRound();
      const timed = await processes.use(calls, (ask, held) =>
        // The code is held still meanwhile, or a thread of its own could slow the yardstick.
        timeRound(ask, () => held.whileStopped(timeYardstick), calls, workload.showsOnClock ?? false),
      );
      rounds.push(timed);
    }
  });
  const checked = [...new Map(rounds.flatMap((round) => [...round.checked]))];
  const again = await answersOf(
    processes,
    checked.map(([call]) => call),
  );
  const length = Math.max(...rounds.map(({ laps }) => laps.length));
  const parts = Array.from({ length }, (_, part) => rounds.flatMap(({ laps }) => laps[part] ?? []));
  const times = parts.map((laps) => middleMeanOf(laps.map((lap) => atDraftSpeed(lap, workload.yardstick))));
  const yardstick = fitYardstick(parts.slice(1), medianOf(rounds.map(({ busyShare }) => busyShare)));
  const totals = rounds.map(({ laps }) => sum(laps.map((lap) => atDraftSpeed(lap, yardstick))));
  return {
    milliseconds: sum(times),
    loadMilliseconds: times[0] ?? 0,
    yardstick,
    roundNoise: usualDeviation(totals) / medianOf(totals),
    peakMegabytes: medianOf(rounds.map(({ peak }) => peak)) / 1e6,
    inconsistent: checked.filter(([, { line }], at) => !isSameOutput({ text: line }, { text: again[at] ?? "" })).length,
    calls: Math.min(...rounds.map(({ calls }) => calls)),
    sawLazy: checked.some(([, { isLazy }]) => isLazy),
  };
}

export interface Profile {
  /** The functions in which most of the time is spent, each as a line. */
  profile: string[];
  /** The share of the time that is spent in each file under this folder whose code ran. */
  files: Record<string, number>;
}

/** Where one round spends its time. */
export async function profileFunction(processes: CallProcesses, workload: Workload, seed: number): Promise<Profile> {
  const rows = await processes.use(roundsOf(workload, seed)(), async (ask) => {
    await ask("load");
    await ask("prepare");
    return ask("profile");
  });
  const whole = sum(rows.map(([weight]) => weight)) || 1;
  const [functions, files] = [new Map<string, number>(), new Map<string, number>()];
  for (const [weight, name, file, line] of rows) {
    const path = file.startsWith("/") ? relative(processes.cwd, file) : "";
    const isOutside = path.startsWith("..");
    const place = path ? ` (${isOutside ? path.split("/").slice(-2).join("/") : path}:${line})` : "";
    tally(functions, name + place, weight / whole);
    if (path && !isOutside) tally(files, path, weight / whole);
  }
  const heaviest = [...functions].sort((a, b) => b[1] - a[1]).slice(0, PROFILE_ROWS);
  return {
    profile: heaviest.flatMap(([name, share]) => (share > 0.02 ? `${Math.round(100 * share)}% in ${name}` : [])),
    files: Object.fromEntries(files),
  };
}
