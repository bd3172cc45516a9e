// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
const UNSAFE = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ufffe\uffff]/g;

export const unicodeEscape = (character: string): string =>
  `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** Shows control characters as escapes, so that text from a plan or a scorer cannot steer a terminal. */
export const printable = (text: string): string => text.replace(UNSAFE, unicodeEscape);

/** Text for XML or HTML, in an element or an attribute. */
export const markupText = (text: string): string =>
  printable(text)
    .replace(/[\ud800-\udfff]/gu, "\ufffd")
    .replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);

export const oneLine = (text: string): string => text.replace(/[\s\x85]+/g, " ").trim();

export function clip(text: string, limit: number): string {
  if (text.length <= limit) return text;
  return `${text.slice(0, Math.max(0, limit - 1)).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** A short excerpt of the user's text, in code marks. */
export const quote = (text: string): string => `\`${clip(oneLine(text), 80).replace(/^`([^`]+)`$/, "$1")}\``;

/** The first few items and a count of the rest. */
export function some(items: readonly string[], limit = 4): string {
  const rest = items.length - limit;
  return items.slice(0, limit).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}

export const count = (n: number, noun: string): string => `${n} ${noun}${n === 1 ? "" : "s"}`;

export const paragraphs = (...parts: (string | false | null | undefined)[]): string =>
  parts.filter(Boolean).join("\n\n");

/** Rows as aligned columns. */
export function columns(rows: readonly (readonly string[])[], indent = "  "): string {
  const width = (index: number) => rows.reduce((widest, row) => Math.max(widest, row[index]?.length ?? 0), 0);
  const widths = (rows[0] ?? []).map((_, index) => Math.min(width(index), 40));
  const pad = (row: readonly string[]) => row.map((cell, index) => cell.padEnd(widths[index] ?? 0)).join("  ");
  return rows.map((row) => (indent + pad(row)).trimEnd()).join("\n");
}

export function duration(seconds: number): string {
  if (seconds < 10) return `${Number(seconds.toPrecision(2))} s`;
  if (seconds < 120) return `${Math.round(seconds)} s`;
  return seconds < 7200 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

/** One word for a POSIX shell. */
export const shellWord = (word: string): string =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

/** The time now, in UTC, to the second. */
export const timestamp = (): string => new Date().toISOString().replace(/\.\d+Z$/, "Z");
