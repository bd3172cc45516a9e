import { dirname, join, resolve } from "node:path";
import * as z from "zod/mini";
import { fault, messageOf, quietly } from "../../core/fault.js";
import { quote } from "../../core/wording.js";
import { splitLines } from "../../formats/lines.js";
import { readText } from "../../store/files.js";
import { Dice } from "../comparison/dice.js";
import type { Json } from "../comparison/input.js";
import { newSimilarCall, type Way } from "./similar.js";
import type { Yardstick } from "./yardstick.js";

export const [CALLS_FILE, TIMING_FILE] = ["calls.jsonl", "timing.json"];

/** What is timed. Users keep this file, so a member may be added but never changed. */
export interface Timing {
  format: 1;
  /** How many processes are timed, and how many calls each makes. */
  rounds: number;
  calls: number;
  /** Results hold lazy parts, so each is looked at in full before the clock stops. */
  showsOnClock?: boolean;
  /** Without it, times are as the clock gave them. */
  yardstick?: Yardstick;
  /** The recorded calls that the timed ones are like, each by its line, with how often it was seen. */
  mix: (Way & { line: number; weight: number })[];
}

const count = z.int().check(z.minimum(1));
const TIMING = z.object({
  format: z.literal(1),
  rounds: count,
  calls: count,
  showsOnClock: z.optional(z.boolean()),
  yardstick: z.optional(z.object({ milliseconds: z.number().check(z.positive()), follows: z.number() })),
  mix: z
    .array(z.object({ line: count, weight: count, vary: z.array(z.string()), share: z.number() }))
    .check(z.minLength(1)),
});

export const timingText = ({ mix, ...top }: Timing): string =>
  `${JSON.stringify(top, undefined, 2).slice(0, -2)},\n  "mix": [\n${mix.map((part) => `    ${JSON.stringify(part)}`).join(",\n")}\n  ]\n}\n`;

/** A timing, with the recorded call of each part of its mix. */
export type Workload = Timing & { recorded: Json[] };

export function readWorkload(path: string, cwd: string): Workload {
  const damaged = (file: string, why: string) =>
    fault(
      "function",
      `${quote(file)} cannot be used. ${why}`,
      "Restore it from git, or begin a new plan with `--function`.",
    );
  const read = <T>(file: string, parse: (text: string) => T): T => {
    try {
      return parse(readText(resolve(cwd, file), 2 ** 26).text);
    } catch (thrown) {
      throw damaged(file, messageOf(thrown));
    }
  };
  const { data: timing, error } = TIMING.safeParse(read(path, JSON.parse));
  if (!timing) throw damaged(path, `Its ${quote(error.issues[0]?.path.join(".") || "content")} is missing or wrong.`);
  const callsPath = join(dirname(path), CALLS_FILE);
  const lines = read(callsPath, splitLines).filter((line) => line.trim() !== "");
  const recorded = timing.mix.map(({ line }) => quietly(() => JSON.parse(lines[line - 1] ?? "") as Json));
  if (recorded.includes(undefined))
    throw damaged(callsPath, `It has no call number ${timing.mix[recorded.indexOf(undefined)]?.line}.`);
  return { ...timing, recorded: recorded as Json[] };
}

/** Gives the calls of one round after another. In each, no call comes twice, and the same place has a call of the same kind. */
export function roundsOf({ mix, calls, recorded }: Workload, seed: number): () => string[] {
  const dice = new Dice(seed);
  const whole = mix.reduce((sum, { weight }) => sum + weight, 0);
  // Each part's turns are spread evenly over the round.
  const turns = mix.flatMap((part, at) => {
    const length = Math.max(1, Math.round((calls * part.weight) / whole));
    return Array.from({ length }, (_, turn) => ({ part, call: recorded[at] ?? null, when: (turn + 0.5) / length }));
  });
  turns.sort((a, b) => a.when - b.when);
  return () => {
    const seen = new Set<string>();
    return turns.flatMap(({ part, call }) => newSimilarCall(call, part, dice, seen) ?? []);
  };
}
