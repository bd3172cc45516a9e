import type { Input } from "./input.js";
import type { Output } from "./same-output.js";

/** One run of the `compare` command over some inputs. */
export interface Run {
  /** One for each input. After a failure, only for those that are known to have been finished. */
  outputs: Output[];
  /** Why the other inputs have none, as the rest of a sentence. */
  failure?: string;
  /** The input at which it seems to have failed. A command that buffers its output may have got further. */
  reached?: number;
  /** What it said on stderr, where it ran once for each input and refused them all. */
  complaint?: string;
  /** The code did not even run, as after a syntax error. */
  isCrash?: boolean;
  /** It ended well, but did not print one line for each input. */
  isMiscounted?: boolean;
  seconds: number;
}

/** One version of the code. Everything that decides a comparison knows it only as this, and starts no process. */
export type Side = (inputs: readonly Input[], seconds: number) => Promise<Run>;

/** Inputs that one run of the old code answered. */
export interface Batch {
  inputs: Input[];
  /** Undefined where the old code ran out of stack or memory, or was killed. New code need not copy that. */
  outputs: (Output | undefined)[];
  seconds: number;
}
