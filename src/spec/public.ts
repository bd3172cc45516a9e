// What the library's callers see. It stands apart from the schema, so that their types do not need zod.

import type { Options } from "../core/options.js";
import type { SpecProblem } from "./rules.js";

export interface SpecOptions extends Omit<Options, "plan"> {
  file: string;
}

export interface AgentOptions {
  /** `<host> [model] [effort]`. The default is `claude`, with the spec's model and effort. */
  worker?: string;
  workerCommand?: string;
  /** The default is the worker. */
  skeptic?: string;
  skepticCommand?: string;
}

export type Tier = "A" | "B" | "C";

export type Conclusion = "verified" | "evidence" | "partial" | "no-solution" | "unverified";

export type SpecStop = "passed" | "converged" | "max-rounds" | "budget" | "tampered" | "skeptics-down";

export interface TokenUse {
  calls: number;
  tokens: number;
  /** The calls that reported no tokens, and were counted by the length of their text. */
  estimated: number;
}

export interface Ruling {
  passed: boolean;
  /** Set when the oracle was not run. */
  skipped?: string;
  exitCode?: number | null;
  clauses: { clause: string; holds: boolean }[];
  /** The end of its output. */
  output?: string;
}

export interface SpecCheckData {
  path: string;
  problems: SpecProblem[];
  /** Given when the spec is valid. */
  tier?: Tier;
}
