import type { Harness } from "../measure/harness.js";
import type { Readings } from "../measure/verdict.js";
import type { Objective } from "../plan/objective.js";
import type { Plan } from "../plan/plan.js";

/** A proven plan, with all that an engine's files are made from. */
export interface Exported {
  plan: Plan;
  harness: Harness;
  objective: Objective;
  today: number;
  minGain: number;
  name: string;
  /** The folder that the files go in. */
  out: string;
  /** The shell command that scores the current folder in this engine's form. */
  scoreHere: string;
}

/** Another tool that runs searches. */
export interface Engine {
  /** Where its files go unless `--out` says. */
  folder(harness: Harness, root: string): string;
  write(exported: Exported): { files: Record<string, string>; lost: string[] };
  /** A valid score, and a refusal, as it reads them on stdout. */
  print(readings: Readings, address: string): string;
  refuse(reason: string): string;
}
