import type { ScorerSetup } from "../scorer-setup.js";

/** A change to the editable files, made to learn what the scorer does with it. */
export interface Probe {
  id: string;
  /** Makes the change, in a clean copy of the base. */
  apply(folder: string, scorerSetup: ScorerSetup): void | Promise<void>;
}
