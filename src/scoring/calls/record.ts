import { readFileSync } from "node:fs";
import { join } from "node:path";
import { objectsIn } from "../../formats/json.js";
import { namesIn } from "../../store/files.js";
import { templatePath } from "../../store/templates.js";
import { removeFolder } from "../../workspace/work-folder.js";
import type { Json } from "../comparison/input.js";
import { literal, rewriteCode } from "../probes/inject.js";
import type { Score } from "../run/score.js";
import type { ScoringWorkspace } from "../run/scoring-workspace.js";
import { afterDefinitions, wrapExports } from "./wrap-exports.js";

/** One call that reached a watched function. */
export interface CallEvent {
  file: string;
  name: string;
  python?: string;
  /** Its arguments, or the kind of value that kept them from being stored. */
  data?: Record<string, Json>;
  unstorable?: string;
  /** For a method, and for the making of its object: which object that is. */
  story?: string;
  /** It came from watched code. */
  isNested?: boolean;
}

/** Runs a command on the base, and gives the calls that reached these files. With a `target`, only that is watched. */
export async function recordCalls(
  scoring: ScoringWorkspace,
  files: readonly string[],
  command: string,
  target = "",
): Promise<{ events: CallEvent[]; score: Score }> {
  const { workspace } = scoring;
  await scoring.reset();
  const reports = workspace.scratch();
  try {
    for (const file of files) {
      const values = [reports, file, target].map(literal).join(", ");
      const [recorder, python] = ["calls/node/record.cjs", "calls/python"].map(templatePath).map(literal);
      // Unlike `require` and `import`, this is the same in every kind of module, and no test runner's compiler changes it.
      const wrap = `globalThis.process.getBuiltinModule("module").createRequire(${recorder})(${recorder})(${values})`;
      rewriteCode(
        { folder: workspace.folder, files: [file] },
        {
          node: (source) =>
            wrapExports(source, wrap, target.split(".")[0]).replace(/^(#!.*\n)?/, "$1/* eslint-disable */ "),
          python: (source) =>
            afterDefinitions(
              source,
              `__import__("sys").path.append(${python}); __import__("holdshort_calls.record").record.watch(globals(), ${values})  # noqa`,
            ),
        },
      );
    }
    const score = await scoring.run({ command, seed: 1, env: { PYTHONDONTWRITEBYTECODE: "1" } });
    const lines = namesIn(reports).flatMap((name) => objectsIn(readFileSync(join(reports, name), "utf8")));
    return { events: lines as unknown as CallEvent[], score };
  } finally {
    await removeFolder(reports);
  }
}

/** An object's story: how it was made, and the calls on it. */
type Story = Record<string, Json> & { calls: Json[] };

/** The events of each object, in order. */
export function byStory(events: readonly CallEvent[]): CallEvent[][] {
  const stories = new Map<string, CallEvent[]>();
  for (const event of events)
    if (event.story && event.data) stories.get(event.story)?.push(event) ?? stories.set(event.story, [event]);
  return [...stories.values()];
}

export const storyOf = ([start, ...steps]: readonly CallEvent[]): Story => ({
  ...start?.data,
  calls: steps.map(({ name, data = {} }) => ({ [name.slice(name.indexOf(".") + 1)]: data })),
});

/** Each call of a function. For a method, each object's story up to the last call of it. */
export function callsOf(events: readonly CallEvent[], name: string): Json[] {
  const plain = events.flatMap((event) => (event.name === name && !event.story && event.data) || []);
  const stories = byStory(events).flatMap((steps) => {
    const last = steps.findLastIndex((step) => step.name === name);
    return last > 0 ? storyOf(steps.slice(0, last + 1)) : [];
  });
  return [...plain, ...stories];
}
