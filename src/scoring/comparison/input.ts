import { unicodeEscape } from "../../core/printable.js";
import type { Settings } from "../../plan/settings.js";
import { holdsJson } from "../inputs/sample-files.js";

/** How the `compare` command gets its inputs: as lines on stdin, as one file a run, or as one seed a run. */
export type Form = "lines" | "files" | "seeds";

export const formOf = ({ compare = "", samples = [] }: Pick<Settings, "compare" | "samples">): Form =>
  compare.includes("HOLDSHORT_INPUT") ? "files" : samples.length > 0 ? "lines" : "seeds";

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** One thing to run the code on. The ledger keeps those that exposed an attempt. */
export interface Input {
  /** One line of JSON, a file's content, or a seed. */
  data: string;
  /** For a file: its name. */
  file?: string;
  /** The file is not UTF-8, and `data` has one character for each of its bytes. */
  isBytes?: true;
}

/** Whether the input is a JSON value, and not a file of text. */
export const isValue = ({ file }: Input): boolean => file === undefined || holdsJson(file);

/** JSON in ASCII, so that no reader takes a character inside a string for a line's end, whatever its locale. */
export const inAscii = (json: string): string => json.replace(/[\x7f-\uffff]/g, unicodeEscape);

export const valueIn = (input: Input): Json => (isValue(input) ? JSON.parse(input.data) : input.data);
