import type { Answer } from "../call.js";
import type { Evaluate } from "./contain.js";

export type Role = "worker" | "skeptic";

/** Raise it with any change to the cases or their grading: a pass of an older exam then expires. */
export const EXAM_VERSION = 1;
export const TRIALS = 2;

/** The one file that a worker is to change. */
export const CODE = "src/code.mjs";

export interface Work {
  answer: Answer;
  changed: string[];
  /** What `CODE` holds afterwards. */
  code: string;
}

/** The agent that is being screened. A case reaches it only through this, and so makes no folder itself. */
export interface Examinee {
  answer(prompt: string): Promise<Answer>;
  /** Sets it to work on these files. */
  work(files: Record<string, string>, prompt: string): Promise<Work>;
}

/** One question of an exam. */
export interface Case {
  /** What it tests. The agent is never told. */
  name: string;
  /** Resolves to why the agent failed it, or to undefined. */
  put(examinee: Examinee): Promise<string | undefined>;
}

export interface Exam {
  casesPerTrial: number;
  /** The templates that make its prompts. */
  templates: string[];
  /** One real call that does one real thing. */
  spike(nonce: string): Case;
  /** Makes a trial's cases, and proves each label by running it. */
  trial(seed: string, evaluate: Evaluate): Promise<Case[]>;
}

/** The least true pass rate that so many passes of as many cases support, with 95% confidence (Clopper-Pearson, one-sided). */
export const lowerBound = (cases: number): number => 0.05 ** (1 / cases);
