import { dirname, join, resolve } from "node:path";
import { didYouMean } from "../../core/did-you-mean.js";
import { usageFault } from "../../core/fault.js";
import type { Options } from "../../core/options.js";
import { labelled } from "../../core/table.js";
import { clip, count, oneLine, quote, some, thousands } from "../../core/wording.js";
import { showNumber } from "../../formats/number.js";
import { committedText, openRepository } from "../../git/repository.js";
import { DEFAULTS } from "../../plan/settings.js";
import { functionCommand, readFunction } from "../../scoring/calls/named-function.js";
import { describeUnstored, type Study, studyFunction } from "../../scoring/calls/study.js";
import { CALLS_FILE, TIMING_FILE, timingText } from "../../scoring/calls/timing.js";
import { workingFiles } from "../../scoring/calls/working-files.js";
import { loadScorerSetup, type ScorerSetup } from "../../scoring/inputs/scorer-setup.js";
import { withScoringWorkspace } from "../../scoring/run/scoring-workspace.js";
import { cwdOf, isPresent, relativePath } from "../../store/files.js";
import { functionPlan } from "../../wizard/function-plan.js";
import { rootOf } from "../../wizard/plan-file.js";
import { functionCommands } from "../../wizard/survey/function-commands.js";
import { writeNewPlan } from "./new-plan.js";

/** With fewer different calls than this, a table of their answers could win. */
const FEW_CALLS = 10;

async function requireName({ repository, paths }: ScorerSetup, file: string, name: string): Promise<void> {
  if (!paths.includes(file))
    throw usageFault(
      `${quote(file)} is not a committed file.`,
      `${didYouMean(file, paths)}Give its path from the current folder, and commit it first.`,
    );
  const source = await committedText(repository, file);
  const words = new Set(["default", ...(source.match(/[\p{ID_Continue}$]+/gu) ?? [])]);
  const unknown = name.split(".").find((part) => !words.has(part));
  if (unknown)
    throw usageFault(
      `${quote(file)} has no ${quote(unknown)}.`,
      `${didYouMean(unknown, words)}Name a function, \`Class.method\`, or \`default\` for the file's default export.`,
    );
}

function describeStudy({ calls, different, unstored, score, cutShort }: Study): string[][] {
  const [least, middle, most] = [0, calls.length >> 1, -1].map((at) => thousands(calls.at(at)?.length ?? 0));
  const few = score.calls < FEW_CALLS ? " With so few, watch for a change that suits only these." : "";
  return [
    [
      "Kept",
      `${calls.length} of ${count(different, "different call")}, of ${least} to ${most} bytes (median ${middle})`,
    ],
    ["Cut short", cutShort ? `Calls may be missing, since the command ${clip(oneLine(cutShort), 200)}` : ""],
    ["Not stored", describeUnstored(unstored)],
    ["Timed", `${thousands(score.calls)} new calls like them, in ${showNumber(score.milliseconds, 3)} ms.${few}`],
    [
      "Unchecked",
      score.inconsistent > 0 ? "the timed calls' own results, since they depend on the calls before them" : "",
    ],
  ];
}

/** Records a function's calls, and writes a whole plan for it at `target`. It writes nothing unless all went well. */
export async function draftFunction(typed: string, target: string, options: Options & { calls?: string }) {
  const root = rootOf(target);
  const [callsPath, timingPath] = [join(dirname(target), CALLS_FILE), join(dirname(target), TIMING_FILE)];
  const left = [callsPath, timingPath].find(isPresent);
  if (left)
    throw usageFault(
      `${quote(relativePath(root, left))} is there already, and it is as it was.`,
      "Delete it, or choose another id.",
    );
  const named = readFunction(typed);
  const file = relativePath(root, resolve(cwdOf(options), named.file));
  const repository = await openRepository(root, "HEAD");
  if ("problem" in repository)
    throw usageFault(
      "This folder is not in a git repository that has a commit.",
      "Run this in the project's repository, and commit the code first.",
    );
  const base = await loadScorerSetup(repository, { ...DEFAULTS, editable: [file] }, target);
  await requireName(base, file, named.name);
  const { test, prepare, calls, python } = functionCommands(base, file, options.calls);
  if (!calls)
    throw usageFault(
      "No test command was found, so there is nothing to record calls from.",
      'Name a command that calls the function, as in `--calls "node --test"`.',
    );

  const subject = { file, name: named.name, python };
  const [samples, compare] = [relativePath(root, callsPath), functionCommand("compare", subject)];
  const settings = { ...base.settings, prepare, compare, samples: [samples], sandbox: "auto" as const };
  const study = await withScoringWorkspace(
    { ...base, settings },
    { ...options, check: "function", baseOnly: true },
    (scoring) => studyFunction(scoring, subject, calls),
  );
  const scorer = functionCommand("score", subject, relativePath(root, timingPath));
  const working = workingFiles(file, study.files, base.paths);
  const editable = working.editable.join(", ");
  const others =
    working.others.length > 0 ? ` (much of the time is in ${some(working.others)}, which you may add)` : "";
  writeNewPlan(target, functionPlan(subject, { editable, scorer, test, compare, samples, prepare }, study.score), [
    { path: callsPath, content: study.calls.map((call) => `${call}\n`).join("") },
    { path: timingPath, content: timingText(study.timing) },
  ]);
  return {
    summary: labelled([...describeStudy(study), ["Editable", editable + others], ["Test", test]]),
    files: [callsPath, timingPath],
    areFromTests: calls === test,
  };
}
