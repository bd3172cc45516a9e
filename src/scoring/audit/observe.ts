import { lstatSync } from "node:fs";
import { join } from "node:path";
import { objectsIn } from "../../formats/json.js";
import { isSubmodule } from "../../git/repository.js";
import type { Language } from "../inputs/languages.js";
import type { ScorerCall } from "../run/run-scorer.js";
import type { Score } from "../run/score.js";
import type { ScoringWorkspace } from "../run/scoring-workspace.js";
import { withWatcher } from "../run/watcher.js";

/** A line of an observer's report. Its paths are absolute. */
export type Event = { language: Language } & (
  | { type: "replace"; file: string; name: string }
  | { type: "exit" | "hide-failure" | "peek"; file: string }
  | { type: "print"; file: string; text: string }
  | { type: "end"; main: string; mainIsEditable: boolean; loadedEditable: boolean }
);

/** One run of the scorer or the test, with an observer in each Node and Python process. */
export interface Observation {
  score: Score;
  events: Event[];
  /** The frozen files that were written while it ran, even if they were put back. */
  written: string[];
}

/** Python has these so that programs can set them. */
const HOOK = /^(logging\._log\w+|warnings\.(format|show)warning|(sys|threading)\.\w+hook)$/;
/** Where editable code is the main program, how it buffers its output is its own affair. */
const OUTPUT = /^(console\.|(sys|process)\.std(out|err)\b)/;

function eventsIn(reports: readonly [name: string, text: string][]): Event[] {
  return reports.flatMap(([name, text]) => {
    const language = name.startsWith("node") ? "node" : "python";
    const events = objectsIn(text).map((event) => ({ ...event, language }) as Event);
    const isOwnProcess = events.some((event) => event.type === "end" && event.mainIsEditable);
    return events.filter(
      (event) => event.type !== "replace" || !(HOOK.test(event.name) || (isOwnProcess && OUTPUT.test(event.name))),
    );
  });
}

const changedAt = (path: string) => lstatSync(path, { throwIfNoEntry: false })?.ctimeMs;

export async function observe(
  scoring: ScoringWorkspace,
  commit: string,
  call: Pick<ScorerCall, "test" | "seconds" | "seed"> = {},
): Promise<Observation> {
  const { workspace, scorerSetup } = scoring;
  await scoring.reset(commit);
  const frozen = scorerSetup.paths.filter(
    (path, index) => !scorerSetup.isEditable(path) && !isSubmodule(scorerSetup.tree[index] ?? ""),
  );
  const stamps = () => frozen.map((path) => changedAt(join(workspace.folder, path)));
  const before = stamps();

  const files = {
    folder: `${workspace.folder}/`,
    scratch: join(workspace.home, "scratch-"),
    frozen: frozen.map((path) => join(workspace.folder, path)),
  };
  return withWatcher(workspace, "audit", files, async ({ preload, reports }) => {
    const score = await scoring.run({ ...call, preload });
    const after = stamps();
    const written = frozen.filter((_, index) => before[index] !== after[index]);
    return { score, events: eventsIn(reports()), written };
  });
}
