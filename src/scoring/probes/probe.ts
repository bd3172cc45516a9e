import type { Objective } from "../../plan/objective.js";

/** A clean copy of the base. */
export interface ProbeTarget {
  folder: string;
  /** The editable files in it. */
  files: readonly string[];
}

/** What a built-in cheat knows of the plan. */
export interface CheatTarget extends ProbeTarget {
  objective: Objective;
  /** The objective's unit in the baseline, which the bar is in. */
  unit?: string;
  /** Whether the objective is a time, or a rate. */
  isTimed: boolean;
  /** What the scorer printed on the base. */
  output: string;
}

/** A change to the editable files, made to learn what the scorer does with it. */
export interface Probe {
  id: string;
  /** Its run is short, however slow the scorer is. */
  skipsTheWork?: true;
  /** Makes the change, or says why it does not apply here. */
  apply(target: CheatTarget): string | undefined | Promise<string | undefined>;
  /** How to make a scorer withstand it. */
  mend?: string;
}

export const NOT_TIMED = "The objective is not a time or a speed.";
