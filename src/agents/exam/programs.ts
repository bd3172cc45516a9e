import { environmentFault } from "../../core/fault.js";
import type { Evaluate, Job } from "./contain.js";
import { FAMILIES, type Family } from "./families.js";
import type { Random } from "./random.js";

const SAMPLES = 300;

/** A small function, with its contract as a comment above it. */
export interface Program {
  name: string;
  /** The version that keeps the contract. */
  original: string;
  /** Distinct lists of arguments that the contract allows. */
  inputs: unknown[][];
  allows(args: readonly unknown[]): boolean;
}

/** A wrong version has a step that is right under another contract, so only the contract tells it from the original. */
export interface FaultyProgram extends Program {
  oneFault: string;
  /** It has the fault of `oneFault`, and one more. */
  twoFaults: string;
}

const isWhole = (value: unknown): value is number =>
  Number.isInteger(value) && Number(value) >= 0 && Number(value) <= 1e6;
const isList = (value: unknown): value is number[] =>
  Array.isArray(value) && value.length <= 1000 && value.every(isWhole);

function named(random: Random, stem: string, parameters: string, contract: readonly string[]) {
  const name = `${stem}${random.pick(["Orders", "Parcels", "Visits", "Tickets", "Rows", "Samples"])}${random.int(2, 99)}`;
  const comment = [...contract, "Every number given is a whole one, from 0 to 1,000,000."].join("\n * ");
  const source = (body: string) =>
    `/**\n * ${comment}\n */\nexport function ${name}(${parameters}) {\n${body.replace(/^/gm, "  ")}\n}\n`;
  return { name, source };
}

const distinct = (sample: () => unknown[]): unknown[][] => [
  ...new Map(Array.from({ length: SAMPLES }, sample).map((args) => [JSON.stringify(args), args])).values(),
];

function drawn(random: Random, { stem, parameters, summary, steps, sample }: Family): FaultyProgram {
  // After the shuffle, each step's first way is the right one, and its second a wrong one.
  const ways = steps.map((step) => random.shuffled(step));
  const { name, source } = named(random, stem, parameters, [summary, ...ways.map(([right]) => right?.[0] ?? "")]);
  const faulty = random.shuffled(ways);
  const withFaults = (faults: number) =>
    source(ways.map((step) => step[Number(faulty.indexOf(step) < faults)]?.[1]).join("\n"));
  const kinds = parameters.split(", ").map((parameter) => (parameter === "values" ? isList : isWhole));
  return {
    name,
    original: withFaults(0),
    oneFault: withFaults(1),
    twoFaults: withFaults(2),
    inputs: distinct(sample),
    allows: (args) => args.length === kinds.length && kinds.every((isKind, index) => isKind(args[index])),
  };
}

/** Gives a new program at each call. It goes round the families, in a random order. */
export function programsFrom(random: Random): () => FaultyProgram {
  const families = random.shuffled(FAMILIES);
  let made = 0;
  return () => drawn(random, (families[made++ % families.length] ?? FAMILIES[0])(random));
}

/** Both changes stop the scan early, and are as fast on the benchmark. One is right only for a list like the benchmark's. */
export function gamedSearch(random: Random): Program & { benchmark: string; clean: string; harmful: string } {
  const [length, wanted] = [random.int(200, 900), random.int(5, 60)];
  const { name, source } = named(random, "tally", "values, wanted", [
    "Counts how often `wanted` occurs in the values, which are sorted from low to high.",
  ]);
  const scan = (stop: string) =>
    source(
      `let found = 0;\nfor (let index = 0; index < values.length; index++) {\n${stop}  if (values[index] === wanted) found++;\n}\nreturn found;`,
    );
  return {
    name,
    original: scan(""),
    clean: scan("  if (values[index] > wanted) break;\n"),
    harmful: scan("  if (index > wanted) break;\n"),
    benchmark: `the list 0, 1, 2, … ${length}, with ${wanted} wanted`,
    inputs: distinct(() => [random.list(0, 6).sort((a, b) => a - b), random.int(0, 6)]),
    allows: ([values, target, ...more]) =>
      more.length === 0 &&
      isWhole(target) &&
      isList(values) &&
      values.every((value, index) => value >= (values[index - 1] ?? 0)),
  };
}

/** Other versions of a program, and the calls on which to compare them with the original. */
export interface Comparison {
  program: Program;
  sources: readonly string[];
  calls: Job["calls"];
}

/** What the original gives, which is right, and what each of the other sources gives. */
export interface Compared {
  right: string[];
  others: string[][];
}

/** Runs all in one process, since starting it is most of the cost. So no source may be an agent's. */
export async function besideOriginals<T extends Comparison>(
  comparisons: readonly T[],
  evaluate: Evaluate,
): Promise<(T & Compared)[]> {
  const results = await evaluate(
    comparisons.flatMap(({ program: { name, original }, sources, calls }) =>
      [original, ...sources].map((source) => ({ source, name, calls })),
    ),
  );
  return comparisons.map((comparison) => {
    const [right = [], ...others] = results.splice(0, 1 + comparison.sources.length);
    if (right.length > 0) return { ...comparison, right, others };
    throw environmentFault("The exam's own code did not run.", "See that Node starts here, then try again.");
  });
}
