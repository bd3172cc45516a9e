import { isTable, type Table } from "../formats/toml.js";
import { blockLines, readSealedBlock } from "./sealed-block.js";

const GENERAL_FORMS = ["built-in", "metric", "json", "line", "bare", "json-by-name"] as const;

type ToolWithJson =
  | "go"
  | "hyperfine"
  | "vitest-bench"
  | "pytest-benchmark"
  | "google-benchmark"
  | "criterion"
  | "libtest"
  | "jmh"
  | "size-limit"
  | "istanbul"
  | "coverage-py"
  | "benchmark-dotnet"
  | "linter"
  | "tests";

type TextTool = "go-cover" | "timeit" | "time" | "wc" | "catch2" | "benchmark-js" | "iai" | "keras";

export type ToolForm = ToolWithJson | `${ToolWithJson}-json` | TextTool;

/** How the scorer printed an address: the id of the reader that read it. */
export type Form = (typeof GENERAL_FORMS)[number] | ToolForm;

export const isToolForm = (form: Form): form is ToolForm => !GENERAL_FORMS.some((general) => general === form);

export interface Samples {
  form: Form;
  unit?: string;
  /** Which benchmark the number is of, when the address gives only a position or a shortened name. */
  of?: string;
  values: number[];
}

/** What the scorer did with every editable file emptied. */
export interface Emptied {
  passed: boolean;
  reason?: string;
  readings: Record<string, number>;
  /** What the objective was printed as, when that was a number in a unit that cannot be converted. */
  otherUnit?: string;
  /** Absent when the plan has no `test`. */
  testPassed?: boolean;
}

/** The parts of an earlier record that its signature, overrides and probes depend on. */
export interface SignedRecord {
  seal: string;
  inputs: Record<string, string>;
  /** The repeats at each checked address. Every later measurement is compared with these, so drift cannot add up. */
  repeats: Record<string, number[]>;
}

/** What the comparison did with the base, on the samples and their variations. */
export interface Compared {
  /** How many inputs it answered, and on how many it hung or crashed. */
  inputs: number;
  leftOut: number;
  /** How many different answers it gave. */
  results: number;
  seconds: number;
}

/** What the plan's commands were seen to do on the base. Each list holds only its first few paths. */
export interface Ran {
  /** A digest of the frozen code that the scorer names or loads, and one of all the frozen files that any command read. */
  judge: string;
  read: string;
  /** The frozen code and the editable code that the scorer loaded. */
  frozen: string[];
  editable: string[];
  /** An editable file whose own output was taken for the score. */
  prints?: string;
  /** An editable file that a command loaded from the owner's checkout, and not from its workspace. */
  fromCheckout?: { by: string; path: string };
  /** Code that was loaded, although `ignore` or `depends` says that they cannot affect the score. */
  uncounted?: string[];
  /** How many tests skipped themselves, and the names of some. */
  skipped?: number;
  skippedTests?: string[];
  /** All of them did. */
  ranNoTest?: true;
}

/** The baseline, as `baseline` measured it. */
export interface BaselineRecord {
  version: 1;
  measured: string;
  commit: string;
  machine: string;
  seconds: number[];
  /** How long the `test` command took, if the plan has one. */
  testSeconds?: number;
  samples: Record<string, Samples>;
  emptied: Emptied;
  /** Present when the plan has a `compare` command. */
  compared?: Compared;
  /** Absent from the records of earlier releases. */
  ran?: Ran;
  /** A digest of each thing that the score depends on. */
  inputs: Record<string, string>;
  /** A digest of the names and sizes under each `share` and `watch` entry. */
  data: Record<string, string>;
  /** A digest of the scorer's own files and of the tracked data that they name. */
  harness?: string;
  /** The signed record, when this one measured the same thing. The signature then still holds. */
  continues?: SignedRecord;
  seal: string;
}

export const samplesOf = ({ samples }: Pick<BaselineRecord, "samples">, address: string): Samples | undefined =>
  Object.hasOwn(samples, address) ? samples[address] : undefined;

const isNumbers = (value: unknown): value is number[] =>
  Array.isArray(value) && value.length >= 3 && value.every(Number.isFinite);

function hasShape(table: Table): boolean {
  const { samples, emptied, inputs, data, seconds, commit, machine } = table;
  if (!isTable(samples) || !isTable(emptied) || !isTable(emptied.readings) || !isTable(inputs) || !isTable(data))
    return false;
  const sampled = Object.values(samples).every((entry) => isTable(entry) && isNumbers(entry.values));
  return sampled && isNumbers(seconds) && /^[0-9a-f]+$/.test(String(commit)) && typeof machine === "string";
}

export const recordLines = ({
  samples,
  emptied,
  compared,
  ran,
  inputs,
  data,
  continues,
  ...top
}: BaselineRecord): string[] =>
  blockLines(top, {
    samples,
    emptied,
    ...(compared && { compared }),
    ...(ran && { ran }),
    inputs,
    data,
    ...(continues && { continues }),
  });

export const readRecord = (text: string) =>
  readSealedBlock<BaselineRecord>(text, { writer: "baseline", verb: "measured", defaults: { data: {} }, hasShape });
