import type { Objective } from "../plan/objective.js";
import type { Plan } from "../plan/plan.js";
import type { ScorerSetup } from "../scoring/inputs/scorer-setup.js";
import type { Readings } from "../scoring/run/controls.js";

/** A proven plan, with all that an engine's files are made from. */
export interface Exported {
  plan: Plan;
  scorerSetup: ScorerSetup;
  objective: Objective;
  today: number;
  minGain: number;
  name: string;
  /** The folder that the files go in. */
  out: string;
  /** The shell command that scores the current folder in this engine's form. */
  scoreHere: string;
  /** The same, by a copy of the plan at this path. */
  scoreWith(plan: string): string;
  planText: string;
  /** The folder that printed commands are run from. */
  cwd: string;
  /** The plan's folder, as it is shown from there, if it holds work that git does not have. */
  uncommitted?: string;
}

/** Another tool that runs searches. */
export interface Engine {
  /** Where its files go unless `--out` says. */
  folder(scorerSetup: ScorerSetup, root: string): string;
  /** `steps` is what the user has to do to run it. */
  write(exported: Exported): { files: Record<string, string>; lost: string[]; steps: string[] };
  /** A valid score, and a refusal, as it reads them on stdout. */
  print(readings: Readings, address: string): string;
  refuse(reason: string): string;
}
