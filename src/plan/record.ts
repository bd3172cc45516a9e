import { digest, sameDigest } from "../core/digest.js";
import { tryReading, Unreadable } from "../core/fault.js";
import { unicodeEscape } from "../core/printable.js";
import { isTable, readToml, type Table } from "../formats/toml.js";

/** How the scorer printed an address: the id of the reader that read it. */
export type Form = "built-in" | "metric" | "json" | "line" | "bare";

export interface Samples {
  form: Form;
  unit?: string;
  values: number[];
}

/** What the scorer did with every editable file emptied. */
export interface Emptied {
  passed: boolean;
  reason?: string;
  readings: Record<string, number>;
  /** What the objective was printed as, when that was a number in another unit. */
  otherUnit?: string;
}

/** The baseline, as `baseline` measured it. */
export interface BaselineRecord {
  version: 1;
  measured: string;
  commit: string;
  machine: string;
  seconds: number[];
  samples: Record<string, Samples>;
  emptied: Emptied;
  /** A digest of each thing that the score depends on. */
  inputs: Record<string, string>;
  /** A digest of the names and sizes under each `share` and `watch` entry. */
  data: Record<string, string>;
  seal: string;
}

export const sealed = (record: Omit<BaselineRecord, "seal">): BaselineRecord => ({ ...record, seal: digest(record) });

export const samplesOf = ({ samples }: BaselineRecord, address: string): Samples | undefined =>
  Object.hasOwn(samples, address) ? samples[address] : undefined;

/** Escapes all that a file's encoding, an editor or a formatter might alter. */
const tomlString = (text: string) => JSON.stringify(text).replace(/[^ -~]/g, unicodeEscape);
const tomlKey = (key: string) => (/^[\w-]+$/.test(key) ? key : tomlString(key));
const members = (table: object) =>
  Object.entries(table).flatMap(([key, value]) => (value === undefined ? [] : `${tomlKey(key)} = ${tomlValue(value)}`));

/** One line an address keeps the record short enough to read, which a general writer's tables do not. */
function tomlValue(value: unknown): string {
  if (typeof value === "string") return tomlString(value);
  if (typeof value === "number")
    return Number.isInteger(value) && !Number.isSafeInteger(value) ? value.toExponential() : `${value}`;
  if (Array.isArray(value)) return `[${value.map(tomlValue).join(", ")}]`;
  if (isTable(value)) return Object.keys(value).length === 0 ? "{}" : `{ ${members(value).join(", ")} }`;
  return String(value);
}

/** The record as the lines of a fenced block. */
export function recordLines({ samples, emptied, inputs, data, ...top }: BaselineRecord): string[] {
  const tables = Object.entries({ samples, emptied, inputs, data }).filter(([, table]) => members(table).length > 0);
  return [
    "```toml",
    ...members(top),
    ...tables.flatMap(([name, table]) => ["", `[${name}]`, ...members(table)]),
    "```",
  ];
}

const isNumbers = (value: unknown): value is number[] =>
  Array.isArray(value) && value.length >= 3 && value.every(Number.isFinite);

function hasShape(table: Table): boolean {
  const { samples, emptied, inputs, data, seconds, commit, machine } = table;
  if (!isTable(samples) || !isTable(emptied) || !isTable(emptied.readings) || !isTable(inputs) || !isTable(data))
    return false;
  const sampled = Object.values(samples).every((entry) => isTable(entry) && isNumbers(entry.values));
  return sampled && isNumbers(seconds) && /^[0-9a-f]+$/.test(String(commit)) && typeof machine === "string";
}

/** The record, or why the text is not one that `baseline` wrote. */
export function readRecord(text: string): BaselineRecord | { problem: string } {
  const table = tryReading(() => readToml(text));
  if (table instanceof Unreadable) return { problem: "is no longer valid TOML" };
  const { seal, ...body } = { data: {}, ...table } as Table;
  if (typeof seal !== "string") return { problem: "has no seal, so `baseline` did not write it" };
  if (typeof body.version === "number" && body.version > 1) {
    return { problem: `is version ${body.version}, which a newer Holdshort wrote` };
  }
  if (!sameDigest(seal, digest(body)) || !hasShape(body))
    return { problem: "was edited after it was measured: its seal does not match" };
  return { ...body, seal } as unknown as BaselineRecord;
}
