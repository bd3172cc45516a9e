import { clip, oneLine } from "../../core/wording.js";
import type { ShellRun } from "../../exec/runner.js";
import { terminalText } from "../../formats/terminal-output.js";
import { readOutput } from "../readers/read-output.js";

const NAMES = [
  /^\s*ok \d+ (?:- )?(.*?)\s*# SKIP/gim, // TAP
  /^\s*[﹣↓○] (?:skipped )?(.+?)(?: \([\d.]+ms\).*)?$/gm, // Node, Vitest and Jest
  /^SKIPPED \[\d+\] (.+)/gm, // pytest
  /^\s*--- SKIP: (\S+)/gm, // Go
  /^(?:test )?(.+?) \.\.\. (?:skipped|ignored)/gm, // unittest and libtest
];

/** Makes pytest name the tests that it skips. */
export const namingSkips = (): NodeJS.ProcessEnv => ({
  PYTEST_ADDOPTS: `-rfEs ${process.env.PYTEST_ADDOPTS ?? ""}`.trim(),
});

/** The tests that a run says it skipped. `isAll`: it says too that none passed. */
export function skippedIn(run: ShellRun): { count: number; names: string[]; isAll: boolean } {
  const text = terminalText(`${run.stdout}\n${run.stderr}`);
  const { readings } = readOutput(text);
  const names = NAMES.flatMap((pattern) => [...text.matchAll(pattern)].map(([, name = ""]) => clip(oneLine(name), 80)));
  const [, ran, ofUnittest] = /^Ran (\d+) tests? in .*\s+OK \(.*\bskipped=(\d+)/m.exec(text) ?? [];
  // Tape names its skips, and sums them up as passes.
  const count = Number(ofUnittest ?? (readings.get("tests.skipped")?.value || names.length));
  const isAll = count > 0 && (ran ? /^s+$/m.test(text) : readings.get("tests.passed")?.value === 0);
  return { count, names: [...new Set(names)].filter(Boolean), isAll };
}
