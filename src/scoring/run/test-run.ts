import { howItWasLost } from "../../exec/disturbance.js";
import { howItEnded, type ShellRun, succeeded } from "../../exec/runner.js";
import { failingLines } from "../../formats/failing-lines.js";
import type { Score } from "./score.js";
import { type Failure, isCrash } from "./validate.js";

/** A run of the `test` command. Only its exit code counts: nothing that it prints is a reading. */
export function toTestRun(run: ShellRun): Score {
  const ended = succeeded(run) ? undefined : howItEnded(run);
  const failure = howItWasLost(run) ?? ended;
  return { run, failure, readings: new Map(), unreadable: new Map(), onStderr: () => new Map() };
}

/** Why a candidate whose test failed is not valid, in the test's own words. */
export function failedTest(tested: Score): Failure {
  const { run, failure } = tested;
  const said = failingLines(run);
  return {
    status: howItWasLost(run) ? "lost" : "rejected",
    reason: `The test ${failure}${said ? ` (${said})` : ""}.`,
    cause: isCrash(tested) ? "crash" : "control",
  };
}
