import { isUtf8 } from "node:buffer";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { shellWord } from "../../core/format-command.js";
import { count } from "../../core/wording.js";
import { howItEnded, howItWasLost, succeeded, wasDisturbed } from "../../exec/runner.js";
import { failingLines } from "../../formats/failing-lines.js";
import { isFile } from "../../store/files.js";
import { removeFolder } from "../../workspace/work-folder.js";
import type { Score } from "../run/score.js";
import type { RunRequest, ScoringWorkspace } from "../run/scoring-workspace.js";
import { isCrash } from "../run/validate.js";
import { formOf, type Input } from "./input.js";
import type { Output } from "./same-output.js";
import type { Run } from "./side.js";

const OUTPUT_BYTES = 8 * 1024 * 1024;
const MOST_RUNS = 3;

/** A launcher kept losing the job. The message says how, as the rest of a sentence. */
export class LostJob extends Error {}

/** How the inputs are laid in a folder, the shell command that runs them, and how its results are read. */
interface Plumbing {
  command: string;
  read(score: Score): Omit<Run, "seconds">;
}

function complaintOf({ run }: Score): string {
  const said = run.timedOut ? "" : failingLines({ ...run, stdout: "" });
  return said && ` (${said})`;
}

const crashed = (score: Score) => !score.run.timedOut && isCrash(score);
const failureOf = (score: Score) => ({ failure: howItEnded(score.run) + complaintOf(score), isCrash: crashed(score) });

/** The lines come from a file, since a launcher need not pass stdin on. */
function asLines(compare: string, inputs: readonly Input[], folder: string): Plumbing {
  const path = join(folder, "inputs");
  writeFileSync(path, inputs.map(({ data }) => `${data}\n`).join(""));
  return {
    command: `exec <${shellWord(path)}\n${compare}`,
    read(score) {
      const { run } = score;
      const lines = run.stdout === "" ? [] : run.stdout.replace(/\n$/, "").split("\n");
      if (run.truncated) return { outputs: [], failure: "printed more than 8 MiB" };
      const reached = lines.length > 0 && lines.length < inputs.length ? lines.length : undefined;
      if (!succeeded(run)) return { outputs: [], reached, ...failureOf(score) };
      if (lines.length === inputs.length) return { outputs: lines.map((text) => ({ text })) };
      const failure = `printed ${count(lines.length, "line")} for ${count(inputs.length, "input")}`;
      return { outputs: [], failure, isMiscounted: true };
    },
  };
}

/** One shell runs them all, so that the sandbox and any launcher start only once. */
function asRuns(compare: string, inputs: readonly Input[], folder: string): Plumbing {
  const steps = inputs.map(({ data, file, isBytes }, at) => {
    const own = join(folder, `${at}`);
    if (file === undefined) return `run ${shellWord(own)} ${shellWord(`HOLDSHORT_SEED=${data}`)}`;
    const path = join(own, basename(file));
    mkdirSync(own);
    writeFileSync(path, /\.jsonl$/i.test(file) ? `${data}\n` : data, isBytes ? "latin1" : "utf8");
    return `run ${shellWord(own)} ${shellWord(`HOLDSHORT_INPUT=${path}`)}`;
  });
  const each = `(export "$2"; /bin/sh -c ${shellWord(compare)} </dev/null; echo $? >"$1.code")`;
  const script = join(folder, "run.sh");
  writeFileSync(
    script,
    [`run() { ${each} | head -c ${OUTPUT_BYTES} >"$1.out"; : >"$1.done"; }`, ...steps, ""].join("\n"),
  );
  return {
    command: `/bin/sh ${shellWord(script)}`,
    read(score) {
      const outputs: Output[] = [];
      for (let own = join(folder, "0"); isFile(`${own}.done`); own = join(folder, `${outputs.length}`)) {
        const bytes = readFileSync(`${own}.out`);
        // The folder is another in each run, and a program may print the name of its input.
        const text = bytes.toString(isUtf8(bytes) ? "utf8" : "latin1").replaceAll(`${own}/`, "");
        // With no code, it was killed together with its shell.
        outputs.push({ text, code: isFile(`${own}.code`) ? Number(readFileSync(`${own}.code`, "utf8")) : 137 });
      }
      if (outputs.length < inputs.length) return { outputs, reached: outputs.length, ...failureOf(score) };
      return outputs.every(({ code }) => code)
        ? { outputs, complaint: complaintOf(score), isCrash: crashed(score) }
        : { outputs };
    },
  };
}

interface RunOptions extends Pick<RunRequest, "env" | "preload" | "isUnfrozen"> {
  seconds: number;
  seed: number;
}

/** Runs the plan's `compare` command in the workspace as it is now. */
export async function runInputs(
  scoring: ScoringWorkspace,
  inputs: readonly Input[],
  options: RunOptions,
  runs = 1,
): Promise<Run> {
  const { settings } = scoring.scorerSetup;
  const folder = scoring.workspace.scratch();
  try {
    const { command, read } = (formOf(settings) === "lines" ? asLines : asRuns)(settings.compare ?? "", inputs, folder);
    // Unbuffered output tells at which input a run stopped.
    const score = await scoring.run({ ...options, command, env: { PYTHONUNBUFFERED: "1", ...options.env } });
    if (wasDisturbed(score.run) && runs < MOST_RUNS) return await runInputs(scoring, inputs, options, runs + 1);
    const lost = howItWasLost(score.run);
    if (lost) throw new LostJob(lost);
    return { ...read(score), seconds: score.run.seconds };
  } finally {
    await removeFolder(folder);
  }
}
