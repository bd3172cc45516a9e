import { addressPart } from "../address-part.js";
import { addressed, type Benchmark, type Figure, figure, isNumeral, wordsIn } from "../benchmark.js";
import type { Reader } from "../reader.js";
import { goEventLines, isGoEvent } from "./go-events.js";
import { JMH_HEADER } from "./jmh.js";

const NAME = /^Benchmark(?![a-z])\S*/;
const VERDICT = /--- (FAIL|SKIP): (Benchmark\S*)$/;
const CORES = /-\d+$/;

interface Result extends Pick<Benchmark, "figures" | "failure"> {
  printedName: string;
}

const labelOf = (unit: string) => addressPart(unit.replace(/^B\//, "bytes/").replaceAll("/", "_per_"));

/** A result is a count of iterations and then pairs of value and unit. It is read from its end, after any log text. */
function figuresIn(line: string): Figure[] {
  const words = wordsIn(line);
  const figures: Figure[] = [];
  for (let unit = words.pop() ?? ""; !isNumeral(unit); unit = words.pop() ?? "") {
    const value = words.pop() ?? "";
    if (!isNumeral(value) && !/^(NaN|[-+]Inf)$/.test(value)) return [];
    figures.push(...figure(labelOf(unit), value, unit));
  }
  return figures.reverse();
}

function resultsByPackage(lines: readonly string[]): Map<string, Result[]> {
  const packages = new Map<string, Result[]>();
  let [inPackage, printedName] = ["", ""];
  const add = (result: Result) => packages.get(inPackage)?.push(result) ?? packages.set(inPackage, [result]);
  for (const line of lines) {
    if (line.startsWith("pkg: ")) [inPackage, printedName] = [line.slice(5), ""];
    const named = JMH_HEADER.test(line) ? "" : NAME.exec(line)?.[0];
    // What a benchmark prints comes between its name and its result.
    printedName = named ?? printedName;
    const [, verdict, subject] = VERDICT.exec(line) ?? [];
    if (subject) add({ printedName: subject, figures: [], failure: verdict === "FAIL" ? "failed" : "was skipped" });
    else if (printedName && (line.includes(" ns/op") || (named && inPackage))) {
      const figures = figuresIn(line);
      if (figures.length > 0) add({ printedName, figures });
    }
  }
  return packages;
}

function benchmarksOf(inPackage: string, results: readonly Result[]): Benchmark[] {
  const names = new Set(results.filter(({ failure }) => !failure).map(({ printedName }) => printedName));
  // Go adds the core count to every name, or on one core to none. So an ending that only some have is their own.
  const endings = new Set([...names].map((name) => CORES.exec(name)?.[0] ?? ""));
  const [cores = ""] = endings.size === 1 ? endings : [];
  const runOnMore = new Set([...names].filter((name) => CORES.test(name)).map((name) => name.replace(CORES, "")));
  const failed = new Set(results.filter(({ failure }) => failure === "failed").map(({ printedName }) => printedName));
  return results.map(({ printedName, ...result }) => {
    // A benchmark may check the work of its sub-benchmarks after they have given their times.
    if (failed.has(printedName.split("/")[0] ?? "")) result.failure = "failed";
    const name = cores && printedName.endsWith(cores) ? printedName.slice(0, -cores.length) : printedName;
    return {
      ...result,
      name: name.replace(/^Benchmark_?(?=[^/])/, ""),
      within: inPackage ? inPackage.split("/") : [],
      main: "ns_per_op",
      // With `-cpu 1,4`, the run on four cores must not take this name when the run on one is skipped.
      ...(!cores && runOnMore.has(name) && { note: "on one core" }),
    };
  });
}

const read = (lines: readonly string[]) =>
  addressed(
    [...resultsByPackage(lines)].flatMap(([inPackage, results]) => benchmarksOf(inPackage, results)),
    { repeats: true },
  );

/** `BenchmarkJoin-8  200  49230 ns/op  201 allocs/op` */
export const goReaders: Reader[] = [
  { id: "go-json", owns: isGoEvent, read: ({ owned }) => read(goEventLines(owned)) },
  {
    id: "go",
    cue: /Benchmark/,
    sideEffects: /^(cpu|pkg|coverage)$|^Benchmark\w*\/|_test\.go$/,
    read: ({ lines }) => read(lines),
  },
];
