import { clip, oneLine } from "../../core/wording.js";
import { howItEnded, howItWasLost, type ShellRun, succeeded } from "../../exec/runner.js";
import { readOutput } from "../readers/read-output.js";
import { PASSED, type Score, SECONDS } from "./score.js";

const failureOf = (run: ShellRun) => howItWasLost(run) ?? (succeeded(run) ? undefined : howItEnded(run));

/** A run of the `test` command. Only its exit code counts: nothing that it prints is a reading. */
export function toTestRun(run: ShellRun): Score {
  return { run, failure: failureOf(run), readings: new Map(), unreadable: new Map(), onStderr: () => new Map() };
}

/** Reads one run of the scorer. It is apart from `score.ts`, so that the wizard does not load the readers. */
export function toScore(run: ShellRun): Score {
  const { readings, unreadable, rejected, reason, isCut } = readOutput(run.stdout, run);
  const how = failureOf(run) ?? (rejected ? 'printed "passed": false' : undefined);
  const failure = how && (reason ? `${how}: ${clip(oneLine(reason), 300).replace(/\.$/, "")}` : how);
  readings.set(SECONDS, { value: Number(run.seconds.toFixed(4)), form: "built-in" });
  readings.set(PASSED, { value: failure ? 0 : 1, form: "built-in" });
  for (const address of [SECONDS, PASSED]) unreadable.delete(address);
  return { run, failure, readings, unreadable, isCut, onStderr: () => readOutput(run.stderr).readings };
}
