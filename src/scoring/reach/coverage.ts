import { pathToFileURL } from "node:url";
import { objectsIn } from "../../formats/json.js";

/** A changed file, as the commit has it. */
export interface ChangedFile {
  absolute: string;
  text: string;
  /** The changed lines, from 1. */
  lines: number[];
}

interface V8Report {
  result: { url: string; functions: { ranges: { startOffset: number; endOffset: number; count: number }[] }[] }[];
}

/** Lines that hold only a comment or brackets have nothing to reach. */
export const holdsCode = (line: string): boolean => /\w/.test(line) && !/^\s*(\/\/|\/?\*|#)/.test(line);

/** For each character, whether it ran. Undefined when what ran was not this text, as after a compiler. */
function reachedIn({ functions }: V8Report["result"][number], text: string): Uint8Array | undefined {
  const ranges = functions.flatMap((each) => each.ranges);
  if (ranges[0]?.endOffset !== text.length) return undefined;
  const reached = new Uint8Array(text.length);
  // An inner range comes after the one round it, and overrides that.
  ranges.sort((a, b) => a.startOffset - b.startOffset || b.endOffset - a.endOffset);
  for (const { startOffset, endOffset, count } of ranges) reached.fill(Math.min(count, 1), startOffset, endOffset);
  return reached;
}

/** The changed lines with code that none of V8's reports shows to have run. Undefined when none covers the file. */
export function unreachedInNode(
  { absolute, text, lines }: ChangedFile,
  reports: readonly string[],
): number[] | undefined {
  const url = pathToFileURL(absolute).href;
  const scripts = reports
    .filter((report) => report.includes(url))
    .flatMap((report) => (parsedOrNone(report) as V8Report | undefined)?.result ?? [])
    .filter((script) => script.url.split("?")[0] === url);
  const runs = scripts.flatMap((script) => reachedIn(script, text) ?? []);
  if (runs.length === 0) return undefined;
  const all = [...text.matchAll(/[^\n]*\n?/g)];
  return lines.filter((number) => {
    const { 0: line = "", index = 0 } = all[number - 1] ?? {};
    const words = holdsCode(line) ? [...line.matchAll(/[\w"'`]+/g)] : [];
    return words.some((word) => !runs.some((reached) => reached[index + word.index]));
  });
}

/** A process that was killed may have left half a report. */
function parsedOrNone(report: string): unknown {
  try {
    return JSON.parse(report);
  } catch {
    return undefined;
  }
}

/** The same from the reports of our own tracer. */
export function unreachedInPython({ absolute }: ChangedFile, reports: readonly string[]): number[] | undefined {
  const notes = reports.flatMap(objectsIn).filter(({ path }) => path === absolute);
  const code = notes.find((note) => Array.isArray(note.code))?.code as number[] | undefined;
  const reached = new Set(notes.map((note) => note.reached));
  return code?.filter((line) => !reached.has(line));
}
