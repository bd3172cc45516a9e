import type { Objective } from "../plan/objective.js";
import type { Plan } from "../plan/plan.js";
import type { Readings } from "../scoring/controls.js";
import type { ScorerSetup } from "../scoring/scorer-setup.js";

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
}

/** Another tool that runs searches. */
export interface Engine {
  /** Where its files go unless `--out` says. */
  folder(scorerSetup: ScorerSetup, root: string): string;
  write(exported: Exported): { files: Record<string, string>; lost: string[] };
  /** A valid score, and a refusal, as it reads them on stdout. */
  print(readings: Readings, address: string): string;
  refuse(reason: string): string;
}
