import type { Loose } from "../../../formats/loose-json.js";
import { addressPart } from "../address-part.js";
import { addressed, type Benchmark, type Figure, figure, jsonTool, wordsIn } from "../benchmark.js";
import { hasKeys, itemsAt, membersOf, nodeAt, stringIn } from "../nodes.js";
import type { Reader } from "../reader.js";

export const JMH_HEADER = /^Benchmark\s.*\bMode +Cnt +Score +Error +Units$/;
const MODE = /^(thrpt|avgt|sample|ss)$/;

/** `Class.method/size=100`. The table shortens the package, so that is only used to tell two classes apart. */
function identify(method: string, parameters: readonly string[]): Pick<Benchmark, "name" | "within"> {
  const parts = method.split(".");
  const inClass = parts.findIndex((part) => /^[A-Z]/.test(part));
  // With no class to go by, all of it is the name.
  const within = parts.splice(0, inClass);
  return { name: [parts.join("."), ...parameters.toSorted()].join("/"), within };
}

const labelOf = (mode: string, secondary?: string) => (secondary ? `${mode}.${addressPart(secondary)}` : mode);

/** What follows the mode: a count if it is above one, the score, the error if there is one, and the unit. */
function scoreIn(label: string, cells: readonly string[]): Figure[] {
  // Without a UTF-8 locale, `±` and `≈` both come as some other character. Only an error has decimals.
  const sign = cells.findIndex((cell) => /^[±≈?\ufffd]$/.test(cell));
  const isRough = sign >= 0 && !/[.,]|NaN/.test(cells.at(-2) ?? "");
  // `≈ 0` is exactly zero, and any other such score is only a power of ten.
  if (isRough && cells.at(-2) !== "0")
    return [[label, { problem: "JMH gave only its order of magnitude; use a smaller `-tu`" }]];
  const score = cells.at(sign < 0 || isRough ? -2 : sign - 1);
  // Scores follow the locale, and have no separator for thousands.
  return figure(label, score?.replace(",", "."), cells.at(-1));
}

function rowIn(line: string, keys: readonly string[]): Benchmark[] {
  const [printedName = "", ...words] = wordsIn(line);
  const at = words.findLastIndex((word) => MODE.test(word));
  const mode = words[at];
  if (!mode || at < keys.length || words.length < at + 3) return [];
  const values = words.slice(0, at);
  // A value with a space in it cannot be matched to its column.
  const parameters =
    values.length === keys.length
      ? keys.flatMap((key, index) => (values[index] === "N/A" ? [] : `${key}=${values[index]}`))
      : [values.join(" ")];
  const [method = "", secondary] = printedName.split(":");
  const figures = scoreIn(labelOf(mode, secondary), words.slice(at + 1));
  return [{ ...identify(method, parameters), main: mode, figures }];
}

function benchmarksIn(lines: readonly string[]): Benchmark[] {
  const rows: Benchmark[] = [];
  const failed = new Set<string>();
  let keys: string[] | undefined;
  let [method, parameters] = ["", [] as string[]];
  for (const line of lines) {
    if (line.startsWith("# Benchmark: ")) [method, parameters] = [line.slice(13), []];
    else if (line.startsWith("# Parameters: (")) parameters = line.slice(15, -1).replaceAll(" = ", "=").split(", ");
    // JMH goes on after a failure, and still gives a score if another fork ran through.
    else if (line.endsWith("<failure>")) failed.add(identify(method, parameters).name);
    else if (JMH_HEADER.test(line)) keys = wordsIn(line).flatMap((word) => /^\((.+)\)$/.exec(word)?.[1] ?? []);
    else if (keys) rows.push(...rowIn(line, keys));
  }
  return rows.map((row) => (failed.has(row.name) ? { ...row, failure: "threw an exception" } : row));
}

function resultOf(result: Loose): Benchmark {
  const mode = stringIn(result, "mode") ?? "";
  const score = (metric: Loose | undefined, secondary?: string) =>
    figure(labelOf(mode, secondary), stringIn(metric, "score"), stringIn(metric, "scoreUnit"));
  const parameters = membersOf(nodeAt(result, "params")).map(([key, value]) => `${key}=${stringIn(value)}`);
  const secondaries = membersOf(nodeAt(result, "secondaryMetrics")).flatMap(([key, metric]) => score(metric, key));
  const figures = [...score(nodeAt(result, "primaryMetric")), ...secondaries];
  return { ...identify(stringIn(result, "benchmark") ?? "", parameters), main: mode, figures };
}

/** `Sort.merge  100  avgt  5  12.345 ± 0.321  us/op` */
export const jmhReaders: Reader[] = [
  jsonTool({
    id: "jmh-json",
    owns: (object) => hasKeys(nodeAt(object, "0"), "benchmark", "mode", "primaryMetric"),
    benchmarks: (object) => itemsAt(object).map(resultOf),
  }),
  {
    id: "jmh",
    cue: / Cnt /,
    sideEffects: /^(Iteration_\d+$|CI_\()/,
    read: ({ lines }) => addressed(benchmarksIn(lines)),
  },
];
