import type { Loose } from "../../formats/loose-json.js";
import type { Form } from "../../plan/record.js";

export interface Reading {
  value: number;
  form: Form;
  unit?: string;
  warning?: string;
  /** Whose number it is, where the address alone does not say. A later score has to be of the same. */
  of?: string;
  /**
   * `main` is the figure that a tool leads with. `aside` is a tool's bookkeeping, or has a better address too.
   * `sample` is an item of a long list. A check may name it, but it is never listed.
   */
  role?: "main" | "aside" | "sample";
}

/** `wordy` marks plain words. They are no address, but they spoil a number printed under the same name. */
export type Value = Omit<Reading, "form"> | { problem: string; wordy?: true; role?: Reading["role"] };

/** A scorer's output, split once for all readers. */
export interface Printed {
  /** All of it, and then stderr. */
  text: string;
  /** Each JSON object in it. */
  objects: Loose[];
  /** Those of them that a tool's reader knows as that tool's. */
  owned: ReadonlySet<Loose>;
  /** The lines of stderr, for the few tools that report there. */
  errorLines: string[];
  /** Its lines, trimmed, with `{}` where an object stood. */
  lines: string[];
}

/** Reads numbers that were printed in one way. */
export interface Reader {
  /** Kept in the baseline, since a later score has to come in the same form. */
  id: Form;
  /** Something that all output in this form holds. Without it the reader is not run, which keeps a long log cheap. */
  cue?: RegExp;
  /** Whether a JSON object is this tool's. */
  owns?(object: Loose): boolean;
  /** The addresses that this tool's lines give when they are taken for `name: value`. */
  sideEffects?: RegExp;
  /** Each value that it finds, by name. A name may come more than once. */
  read(printed: Printed): Iterable<[name: string, value: Value]>;
}

/** The readings that are worth listing. */
export const listed = (readings: ReadonlyMap<string, Reading>): [string, Reading][] =>
  [...readings].filter(([, { role }]) => role !== "sample");
