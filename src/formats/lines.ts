/** One line of a file, or what is left of it inside a list or a quote. */
export interface Line {
  text: string;
  line: number;
  column: number;
}

export const splitLines = (text: string): string[] => text.split(/\r\n|\r|\n/);

export const numberLines = (text: string): Line[] =>
  splitLines(text).map((content, index) => ({ text: content, line: index + 1, column: 1 }));

/** The text between two lines as it was typed, with no blank lines round it. */
export const textBetween = (source: readonly Line[], after: number, before: number): string =>
  source
    .filter(({ line }) => line > after && line < before)
    .map(({ text }) => text)
    .join("\n")
    .replace(/^\s*\n/, "")
    .trimEnd();

/**
 * Replaces `remove` lines from line `from` on. New lines take the file's own line end,
 * and every other character stays as it was.
 */
export function spliceLines(text: string, from: number, remove: number, insert: readonly string[]): string {
  const lines: string[] = text.match(/[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+/g) ?? [];
  const end = /\r\n|\r|\n/.exec(lines[Math.min(from, lines.length) - 2] ?? text)?.[0] ?? "\n";
  const before = lines.slice(0, from - 1).join("");
  const joint = before === "" || /[\r\n]$/.test(before) ? "" : end;
  return before + joint + insert.map((line) => line + end).join("") + lines.slice(from - 1 + remove).join("");
}
