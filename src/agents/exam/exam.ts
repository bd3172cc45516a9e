import type { Answer } from "../call.js";
import type { Evaluate } from "./contain.js";

export type Role = "worker" | "skeptic";

/** Raise it with any change to the cases or their grading: a pass of an older exam then expires. */
export const EXAM_VERSION = 2;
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

/** The inputs that were drawn do not bear out a case's label. */
export class BadDraw extends Error {}

const MOST_DRAWS = 10;

/** Draws a trial again until running it has proved every label. */
export const redrawing =
  (draw: Exam["trial"], left = MOST_DRAWS): Exam["trial"] =>
  (seed, evaluate) =>
    draw(seed, evaluate).catch((thrown) => {
      if (!(thrown instanceof BadDraw) || left === 1) throw thrown;
      return redrawing(draw, left - 1)(`${seed}+`, evaluate);
    });

/**
 * The least chance of passing a whole trial that a pass supports, with 95% confidence (Clopper-Pearson, one-sided).
 * It counts trials, since they are drawn independently and alike. The cases within one are not.
 */
export const LOWER_BOUND = 0.05 ** (1 / TRIALS);
