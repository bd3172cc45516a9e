import { randomInt } from "node:crypto";
import type { Options } from "../core/options.js";
import { type Reply, type Result, respond } from "../core/result.js";
import { splitLines } from "../formats/lines.js";
import { showNumber } from "../formats/number.js";
import { CallProcesses } from "../scoring/calls/call-process.js";
import { readFunction } from "../scoring/calls/named-function.js";
import { answersOf, profileFunction, timeFunction } from "../scoring/calls/time-function.js";
import { readWorkload } from "../scoring/calls/timing.js";
import { cwdOf } from "../store/files.js";

// The scorer and the comparison of a plan that was begun with `--function`. They run on the current folder.

const REPEAT_MILLISECONDS = 3000;
const LEAST_REPEATED = 4;

export interface FunctionOptions extends Options {
  /** As in `src/text.py:wrap`. */
  function: string;
  python?: string;
}

/** For the commands that read one call a line, and give one line for each as soon as it is known. */
export interface LinesOptions extends FunctionOptions {
  input: string;
  onLine(line: string): void;
}

function withProcesses(
  verb: string,
  options: FunctionOptions,
  work: (processes: CallProcesses) => Promise<Reply<object>>,
): Promise<Result> {
  return respond(`function ${verb}`, options, async () => {
    const processes = new CallProcesses({ ...readFunction(options.function), python: options.python }, cwdOf(options));
    return work(processes).finally(() => processes.close());
  });
}

const callsIn = (input: string) => splitLines(input).filter((line) => line.trim() !== "");

export const scoreFunction = (options: FunctionOptions & { timing: string; profile?: boolean }): Promise<Result> =>
  withProcesses("score", options, async (processes) => {
    const workload = readWorkload(options.timing, processes.cwd);
    const seed = Number(process.env.HOLDSHORT_SEED ?? randomInt(2 ** 31));
    if (options.profile) {
      const data = await profileFunction(processes, workload, seed);
      return { data, text: data.profile.join("\n") };
    }
    const data = await timeFunction(processes, workload, seed);
    const numbers = {
      time_ms: data.milliseconds,
      load_ms: data.loadMilliseconds,
      peak_mb: data.peakMegabytes,
      inconsistent: data.inconsistent,
    };
    return {
      data,
      text: Object.entries(numbers)
        .map(([name, value]) => `METRIC ${name}=${showNumber(value, 5)}`)
        .join("\n"),
    };
  });

export const compareFunction = (options: LinesOptions): Promise<Result> =>
  withProcesses("compare", options, async (processes) => ({
    data: await answersOf(processes, callsIn(options.input), options.onLine),
  }));

/** For the audit. It times each call when it is new and when it comes again, for a few seconds. */
export const repeatFunction = (options: LinesOptions): Promise<Result> =>
  withProcesses("repeat", options, async (processes) => {
    const calls = callsIn(options.input);
    await processes.use(calls, async (ask) => {
      await ask("load");
      const deadline = performance.now() + REPEAT_MILLISECONDS;
      for (let at = 0; at < calls.length && (at < LEAST_REPEATED || performance.now() < deadline); at++)
        options.onLine(JSON.stringify(await ask("repeat", at)));
    });
    return { data: {} };
  });
