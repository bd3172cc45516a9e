import { digest, sameDigest } from "../core/digest.js";
import { tryReading, Unreadable } from "../core/fault.js";
import { unicodeEscape } from "../core/printable.js";
import type { Line } from "../formats/lines.js";
import { allBlocks, type Block, type Fence, fenceText } from "../formats/markdown/blocks.js";
import { isTable, readToml, type Table } from "../formats/toml.js";

// A record that only Holdshort writes: a fenced block of TOML, with a digest of its values.

export const sealed = <Body extends object>(body: Body): Body & { seal: string } => ({ ...body, seal: digest(body) });

/** Escapes all that a file's encoding, an editor or a formatter might alter. */
const tomlString = (text: string) => JSON.stringify(text).replace(/[^ -~]/g, unicodeEscape);

const tomlKey = (key: string) => (/^[\w-]+$/.test(key) ? key : tomlString(key));

const members = (table: object) =>
  Object.entries(table).flatMap(([key, value]) => (value === undefined ? [] : `${tomlKey(key)} = ${tomlValue(value)}`));

/** Written as inline tables, one line for each address. A TOML library's output would be too long to read. */
function tomlValue(value: unknown): string {
  if (typeof value === "string") return tomlString(value);
  if (typeof value === "number")
    return Number.isInteger(value) && !Number.isSafeInteger(value) ? value.toExponential() : `${value}`;
  if (Array.isArray(value)) return `[${value.map(tomlValue).join(", ")}]`;
  if (isTable(value)) return Object.keys(value).length === 0 ? "{}" : `{ ${members(value).join(", ")} }`;
  return String(value);
}

/** A record as the lines of a fenced block. A table with nothing in it is left out. */
export function blockLines(top: object, tables: Record<string, object>): string[] {
  const filled = Object.entries(tables).filter(([, table]) => members(table).length > 0);
  return [
    "```toml",
    ...members(top),
    ...filled.flatMap(([name, table]) => ["", `[${name}]`, ...members(table)]),
    "```",
  ];
}

interface BlockKind {
  /** The command that writes it, and what that does. */
  writer: string;
  verb: string;
  /** The tables that are left out when they are empty. */
  defaults: Table;
  hasShape(table: Table): boolean;
}

/** The record, or why the text is not one that we wrote. */
export function readSealedBlock<Record>(
  text: string,
  { writer, verb, defaults, hasShape }: BlockKind,
): Record | { problem: string } {
  const table = tryReading(() => readToml(text));
  if (table instanceof Unreadable) return { problem: "is no longer valid TOML" };
  const { seal, ...body } = { ...defaults, ...table };
  if (typeof seal !== "string") return { problem: `has no seal, so \`${writer}\` did not write it` };
  if (typeof body.version === "number" && body.version > 1)
    return { problem: `is version ${body.version}, which a newer Holdshort wrote` };
  if (!sameDigest(seal, digest(body)) || !hasShape(body))
    return { problem: `was edited after it was ${verb}: its seal does not match` };
  return { ...body, seal } as Record;
}

/** The fences among these blocks that hold a seal. */
export const sealedFences = (blocks: readonly Block[], source: readonly Line[]): Fence[] =>
  allBlocks(blocks).filter(
    (block): block is Fence => block.kind === "fence" && /^[ \t]*seal\s*=/m.test(fenceText(block, source)),
  );
