import { addressed, type Benchmark, type Figure, figure } from "../benchmark.js";
import type { Reader } from "../reader.js";

// A report's first line is not anchored: it follows whatever the command left unended on stderr.
const DEFAULT_FIRST = /(\d{1,9}\.\d\d)user ([\d.]+)system ([\d:.]+)elapsed \S+CPU \(\S+ (\d+)maxresident\)k$/;
const DEFAULT_LAST = /^\d+inputs\+\d+outputs \(/;
const PORTABLE = /(real|user|sys)\s+((?:\d+m)?\d+[.,]\d+s?)$/;
const FAILED = /Command (exited with non-zero status|terminated by signal) \d+$/;
const VERBOSE_ROWS = Object.entries({
  elapsed: "Elapsed (wall clock) time (h:mm:ss or m:ss): ",
  user: "User time (seconds): ",
  system: "System time (seconds): ",
});
const VERBOSE_RSS = "Maximum resident set size (kbytes): ";

/** From `1:02:03`, `0:00.14`, `0m0,102s` or `0.10`. */
function seconds(label: string, clock: string | undefined): Figure[] {
  const parts = clock?.replace(",", ".").replace(/s$/, "").split(/[:m]/);
  return figure(label, parts?.reduce((sum, part) => sum * 60 + Number(part), 0).toFixed(3), "s");
}

const peakMemory = (text: string | undefined) => figure("max_rss", text, "KiB");

function portable(name: string, line = ""): string | undefined {
  const [, printedName, clock] = PORTABLE.exec(line) ?? [];
  return printedName === name ? clock : undefined;
}

/** The figures of the report that ends on this line. One that lost its start has to spoil any other. */
function figuresEndingAt(line: string, above: (count: number) => string): Figure[] {
  if (DEFAULT_LAST.test(line)) {
    const [, user = "NaN", system = "NaN", elapsed = "NaN", rss = "NaN"] = DEFAULT_FIRST.exec(above(1)) ?? [];
    return [...seconds("elapsed", elapsed), ...peakMemory(rss), ...seconds("user", user), ...seconds("system", system)];
  }
  if (line.startsWith("sys")) {
    const real = portable("real", above(2)) ?? "NaN";
    const [user, system] = [portable("user", above(1)), portable("sys", line)];
    return user && system ? [...seconds("elapsed", real), ...seconds("user", user), ...seconds("system", system)] : [];
  }
  if (line.startsWith(VERBOSE_RSS)) return peakMemory(line.slice(VERBOSE_RSS.length));
  const [label, start] = VERBOSE_ROWS.find(([, text]) => line.startsWith(text)) ?? [];
  return label && start ? seconds(label, line.slice(start.length)) : [];
}

function reportsIn(lines: readonly string[]): Benchmark[] {
  const figures = lines.flatMap((line, index) => figuresEndingAt(line, (count) => lines[index - count] ?? ""));
  if (figures.length === 0) return [];
  const failure = lines.some((line) => FAILED.test(line)) ? "timed a command that failed" : undefined;
  return [{ name: "time", main: "elapsed", figures, failure }];
}

/** GNU `time`, plain or with `-p` or `-v`, and a shell's own `time`. They report on stderr, so that is read too. */
export const timeReader: Reader = {
  id: "time",
  cue: /inputs\+|sys\s|\(seconds\): /,
  sideEffects:
    /^((User|System)_time_|Percent_of_CPU|Elapsed_\(|Average_|Maximum_resident|M(aj|in)or_\(|\w+_context_switches$|Swaps$|File_system_|Socket_messages|Signals_delivered|Page_size|Exit_status)/,
  read: ({ lines, errorLines }) => addressed([...reportsIn(lines), ...reportsIn(errorLines)]),
};
