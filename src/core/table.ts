import { joinMessages, type Message, plainText, type Span, type Toned } from "./message.js";

type Cell = string | Toned;

const WIDEST = 40;

const lengthOf = (cell: Cell = "") => (typeof cell === "string" ? cell : cell.text).length;

/** Rows as aligned columns. */
export function table(rows: readonly (readonly Cell[])[], indent = "  "): Message {
  const widest = (index: number) => rows.reduce((most, row) => Math.max(most, lengthOf(row[index])), 0);
  const widths = (rows[0] ?? []).map((_, index) => Math.min(widest(index), WIDEST));
  const line = (row: readonly Cell[]): Span[] => {
    const cells = row.slice(0, row.findLastIndex((cell) => cell !== "") + 1);
    const padded = (cell: Cell, index: number) =>
      index < cells.length - 1
        ? [cell, " ".repeat(2 + Math.max(0, (widths[index] ?? 0) - lengthOf(cell)))]
        : [typeof cell === "string" ? cell.trimEnd() : cell];
    return [indent, ...cells.flatMap(padded)];
  };
  return joinMessages(rows.map(line), "\n");
}

/** The same, as plain text. */
export const columns = (rows: readonly (readonly string[])[], indent?: string): string =>
  plainText(table(rows, indent));

/** Rows of a label and a value, less those that have no value. */
export const labelled = (rows: readonly (readonly unknown[])[], show = (text: string) => text): string =>
  columns(rows.flatMap(([label, value]) => (value ? [[`${label}`, show(`${value}`)]] : [])));
