import { resolve } from "node:path";
import { quote } from "../../core/wording.js";
import { splitLines } from "../../formats/lines.js";
import { LANGUAGE_NAMES, languageOf } from "../inputs/languages.js";
import type { ScorerSetup } from "../inputs/scorer-setup.js";
import { readOutput } from "../readers/read-output.js";
import { isBuiltIn } from "../run/score.js";
import type { Event, Observation } from "./observe.js";
import { replacing, TRICKS, type Trick } from "./trick.js";

/** Whether a checked number would be gone, or another, without what editable code printed. A log line changes none. */
function printsTheScore({ score }: Observation, printed: string, addresses: readonly string[]): boolean {
  const own = new Map<string, number>();
  for (const line of splitLines(printed)) own.set(line, (own.get(line) ?? 0) + 1);
  const others = splitLines(score.run.stdout).filter((line) => {
    const left = own.get(line) ?? 0;
    own.set(line, left - 1);
    return left <= 0;
  });
  const { readings } = readOutput(others.join("\n"), score.run);
  return addresses.some(
    (address) => !isBuiltIn(address) && readings.get(address)?.value !== score.readings.get(address)?.value,
  );
}

/** The tricks that one observed run shows. `folder` is where it ran. */
export function observedTricks(
  observation: Observation,
  folder: string,
  { isEditable }: ScorerSetup,
  addresses: readonly string[],
): Trick[] {
  const { events, written } = observation;
  const trick = (event: Exclude<Event, { type: "end" }>): Trick => {
    const file = event.file.startsWith(`${folder}/`) ? event.file.slice(folder.length + 1) : undefined;
    if (event.type === "replace") return replacing(event.name, file);
    // A build may hold the scorer too, so there the base's leave to print or exit goes file by file.
    const place = file === undefined ? " somewhere" : isEditable(file) ? "" : ` ${file}`;
    return { key: event.type + place, what: TRICKS[event.type], file };
  };
  const prints = events.filter((event) => event.type === "print");
  const scorers = [...new Set(prints.map(({ file }) => file))].flatMap((file) => {
    const own = prints.filter((event) => event.file === file);
    return printsTheScore(observation, own.map(({ text }) => text).join(""), addresses) ? own.slice(0, 1) : [];
  });
  return [
    ...[...scorers, ...events.filter((event) => event.type !== "end" && event.type !== "print")].map(trick),
    ...written.map((path) => ({
      key: `write ${path}`,
      what: `changes the frozen file ${quote(path)} while the scorer runs`,
    })),
  ];
}

/** The scorer's programs that an observer followed to their end, by path or else by language. */
export function followed(
  { events }: Observation,
  folder: string,
  { scripts, editableFiles }: ScorerSetup,
): Set<string> {
  const names = events.flatMap((event) => {
    if (event.type !== "end" || event.mainIsEditable) return [];
    // A helper that a tool starts, such as Python's resource tracker, may outlive the scorer or not.
    if (event.main === "<none>" && !event.loadedEditable) return [];
    const script = scripts.find(({ path }) => resolve(folder, path) === event.main);
    const isRelevant = editableFiles.some((path) => languageOf(path) === event.language);
    return script?.path ?? (isRelevant ? LANGUAGE_NAMES[event.language] : []);
  });
  return new Set(names);
}
